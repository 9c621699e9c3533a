package io.dovetail.planner.plan;

import io.dovetail.serdes.row.Column;
import java.util.List;

/**
 * How a result that is a table is written.
 *
 * @param sinkKey the columns that identify a row; empty for a file, which gets each row once
 * @param unselected those of them that are not in the output, and follow it in the rows of the root
 * @param primaryKey as in {@link TableInput}, for the scan or join at the plan's root
 */
public record Upserts(List<String> sinkKey, List<Column> unselected, List<Expr> primaryKey) {}
