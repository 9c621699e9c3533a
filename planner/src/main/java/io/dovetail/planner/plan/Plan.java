package io.dovetail.planner.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.dovetail.config.Job;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.source.SourceSchema;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's query, ready to run. It is plain data, and is stored as JSON when the job first runs.
 *
 * @param schemas by source name, for the sources that the query uses
 * @param output the names and types of the selected columns, which are the root's first
 * @param notes why the joins have this order and these types, for people
 * @param upserts null unless the result is a changing table
 * @param finalRows null unless the result is a table that a bounded run computes as a stream, from
 *     its sources' final rows
 */
public record Plan(
    Map<String, SourceSchema> schemas,
    Node root,
    List<Column> output,
    List<String> notes,
    @Nullable Upserts upserts,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Upserts finalRows) {

  public Plan withRoot(Node other) {
    return new Plan(schemas, other, output, notes, upserts, finalRows);
  }

  public Plan withNotes(List<String> others) {
    return new Plan(schemas, root, output, List.copyOf(others), upserts, finalRows);
  }

  /** How the result is keyed if it is a table, whichever way that is computed. */
  public @Nullable Upserts table() {
    return upserts == null ? finalRows : upserts;
  }

  /** The joins, in the order that they run. */
  public List<Join> joins() {
    return root.joins();
  }

  /** The job with the sink's key that this plan writes. */
  public Job keying(Job job) {
    Upserts table = table();
    return table == null || !job.sink().key().isEmpty()
        ? job
        : job.withSink(job.sink().withKey(table.sinkKey()));
  }

  /** All of the root's columns: the output, and then those that only the sink's key has. */
  public List<Column> columns() {
    Upserts table = table();
    return table == null
        ? output
        : Stream.concat(output.stream(), table.unselected().stream()).toList();
  }
}
