package io.dovetail.connectors.sink;

import java.util.List;

/**
 * What a file sink holds.
 *
 * @param notes sentences for the user on text that was kept from running as a formula, and on where
 *     the rejects are
 */
public record Written(long rows, long rejects, List<String> notes) {}
