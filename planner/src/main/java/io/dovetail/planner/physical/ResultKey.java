package io.dovetail.planner.physical;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.planner.logical.Query;
import io.dovetail.planner.logical.Rel;
import io.dovetail.planner.logical.Variables;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Upserts;
import io.dovetail.planner.rex.KeyPairs;
import io.dovetail.planner.sql.Names;
import io.dovetail.serdes.row.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the sink's key for a result that is a table, or proves the job's own unique. */
public final class ResultKey {
  private ResultKey() {}

  /**
   * How a result is written; null if it is a stream. The job's key must name columns of it.
   *
   * @param lowered the plan of {@code root}
   */
  public static @Nullable Upserts upserts(Rel root, Node lowered, Query query, Job job) {
    if (!root.isTable()) {
      return null;
    }
    List<Query.Output> unselected = unselected(root, query, job);
    return new Upserts(
        job.sink().isTopic() ? sinkKey(root, unselected, query, job) : List.of(),
        unselected.stream().map(each -> new Column(each.name(), each.value().type())).toList(),
        root.joins().isEmpty() ? primaryKey(lowered.scans().get(0), query) : List.of());
  }

  /**
   * The parts of a table result's default key that the query leaves out. Each has its column's
   * name, after its source's alias if that is taken.
   */
  public static List<Query.Output> unselected(Rel root, Query query, Job job) {
    if (!root.isTable() || !job.sink().isTopic() || !job.sink().key().isEmpty()) {
      return List.of();
    }
    RowIdentity identity = RowIdentity.of(root, query);
    List<Query.Output> all = new ArrayList<>(query.outputs());
    for (RowIdentity.Part part : identity.parts()) {
      if (!part.isIn(values(all), query.variables())) {
        String name = part.column().name();
        while (!Names.matching(name, all, Query.Output::name).isEmpty()) {
          name = part.column().home().alias() + "_" + name;
        }
        all.add(new Query.Output(name, part.value(), part.column().home().line()));
      }
    }
    return List.copyOf(all.subList(query.outputs().size(), all.size()));
  }

  private static List<Expr> primaryKey(Scan scan, Query query) {
    return Objects.requireNonNull(query.keys().get(scan.id())).stream()
        .map(variable -> query.variables().getStored(variable).field())
        .map(field -> KeyPairs.canonical(new Expr.Ref(scan.fields().indexOf(field), field.type())))
        .toList();
  }

  private static List<String> sinkKey(
      Rel root, List<Query.Output> unselected, Query query, Job job) {
    RowIdentity identity = RowIdentity.of(root, query);
    List<Query.Output> fewest =
        fewest(
            identity,
            Stream.concat(query.outputs().stream(), unselected.stream()).toList(),
            query.variables());
    List<String> given = job.sink().key();
    List<Query.Output> key =
        given.isEmpty()
            ? fewest
            : given.stream()
                .flatMap(name -> Names.matching(name, query.outputs(), Query.Output::name).stream())
                .toList();
    List<RowIdentity.Part> missing = identity.missingFrom(values(key), query.variables());
    if (missing.isEmpty()) {
      return key.stream().map(Query.Output::name).toList();
    }
    String labels =
        missing.stream().map(RowIdentity.Part::label).distinct().collect(Collectors.joining(", "));
    throw new JobException(
        job.places().of("sink", "key"),
        "the sink's key %s is not provably unique: rows that differ in %s could overwrite each other."
            .formatted(given, labels),
        identity.missingFrom(values(fewest), query.variables()).isEmpty()
            ? "Use key: %s, or remove the setting."
                .formatted(fewest.stream().map(Query.Output::name).toList())
            : "Select " + labels + " too and add it to the key, or remove the setting.");
  }

  /**
   * The columns that the identity needs, in the order of the result. Earlier ones are preferred.
   */
  private static List<Query.Output> fewest(
      RowIdentity identity, List<Query.Output> columns, Variables variables) {
    List<Query.Output> key = columns;
    int missing = identity.missingFrom(values(key), variables).size();
    List<Query.Output> leastWantedFirst = new ArrayList<>(key);
    Collections.reverse(leastWantedFirst);
    leastWantedFirst.sort(
        Comparator.comparing(output -> identity.partThatIs(output.value(), variables).isPresent()));
    for (Query.Output output : leastWantedFirst) {
      List<Query.Output> fewer =
          key.stream().filter(other -> !other.name().equals(output.name())).toList();
      if (identity.missingFrom(values(fewer), variables).size() == missing) {
        key = fewer;
      }
    }
    return key;
  }

  private static List<Expr> values(List<Query.Output> outputs) {
    return outputs.stream().map(Query.Output::value).toList();
  }
}
