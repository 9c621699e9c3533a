package io.dovetail.connectors.jdbc;

import java.util.List;
import java.util.Set;

/**
 * A table or view as its database describes it.
 *
 * @param sql its name, quoted
 * @param primaryKey empty if it has none
 * @param untyped the columns whose types only their values can tell
 */
record Table(String sql, List<TableColumn> columns, List<String> primaryKey, Set<String> untyped) {}
