package io.dovetail.app.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.config.Format;
import io.dovetail.config.Job;
import io.dovetail.config.Sink;
import io.dovetail.config.SinkSchema;
import io.dovetail.planner.advice.Explanation;
import io.dovetail.planner.advice.PlanDiagram;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Upserts;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Type;
import io.dovetail.topology.deploy.Inspection;
import io.dovetail.topology.layout.InternalTopic;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code explain} prints. */
public final class ExplainReport {
  private record Output(String name, String type, boolean nullable) {}

  private record SourceEntry(
      @JsonUnwrapped Explanation.SourceFacts facts,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String sql) {}

  private record Document(
      String applicationId,
      List<Explanation.JoinFacts> joins,
      List<SourceEntry> sources,
      List<String> notes,
      int partitions,
      List<Output> output,
      @Nullable JsonNode outputSchema,
      List<String> internalTopics,
      Inspection.State state) {}

  private ExplainReport() {}

  public static String json(Inspection inspection) {
    Explanation explanation = inspection.explanation();
    return Json.write(
        new Document(
            inspection.applicationId(),
            explanation.joins(),
            explanation.sources().stream()
                .map(facts -> new SourceEntry(facts, inspection.sql().get(facts.name())))
                .toList(),
            explanation.notes(),
            inspection.partitions(),
            inspection.plan().output().stream().map(ExplainReport::output).toList(),
            inspection.outputSchema() == null ? null : Json.parse(inspection.outputSchema()),
            inspection.internalTopics().stream().map(InternalTopic::name).toList(),
            inspection.state()));
  }

  public static String text(Job job, Inspection inspection) {
    Explanation explanation = inspection.explanation();
    TextTable columns = new TextTable(List.of("column", "type", ""));
    inspection.plan().output().stream()
        .map(ExplainReport::output)
        .forEach(it -> columns.add(List.of(it.name(), it.type(), it.nullable() ? "nullable" : "")));
    String topics =
        inspection.internalTopics().stream()
            .map(topic -> "%s (%d)".formatted(topic.name(), topic.partitions()))
            .collect(Collectors.joining("\n"));
    String sql =
        new TreeMap<>(inspection.sql())
            .entrySet().stream()
                .map(asked -> "\n" + asked.getKey() + " is read with: " + asked.getValue())
                .collect(Collectors.joining());
    String notes =
        explanation.notes().isEmpty() ? "" : "\n" + String.join("\n", explanation.notes());
    return String.join(
        "\n",
        "Plan of " + inspection.applicationId() + ":",
        (PlanDiagram.of(inspection.plan(), explanation) + notes + sql).indent(2),
        "Output to "
            + job.sink().target().label()
            + form(job.sink())
            + (job.sink().isTopic() ? asTable(inspection.plan()) : "")
            + ":",
        columns.render(),
        "Internal topics, with their partitions:",
        (topics.isEmpty() ? "None." : topics).indent(2),
        "State:",
        inspection.state().message().indent(2));
  }

  private static Output output(Column column) {
    Type type = column.type();
    String size =
        switch (type.kind()) {
          case DECIMAL -> "(" + type.precision() + ", " + type.scale() + ")";
          case TIME, TIMESTAMP -> "(" + type.precision() + ")";
          default -> "";
        };
    return new Output(column.name(), type.kind() + size, type.nullable());
  }

  private static String form(Sink sink) {
    boolean hasSubject =
        sink.isTopic() && (sink.format() == Format.AVRO || sink.schema() == SinkSchema.REGISTRY);
    return hasSubject ? ", under the subject " + sink.subject() : ", as " + sink.format().label();
  }

  private static String asTable(Plan plan) {
    Upserts table = plan.table();
    if (table == null) {
      return "";
    }
    String records = plan.upserts() == null ? "final rows" : "upserts and tombstones";
    return ", as " + records + " keyed by " + String.join(", ", table.sinkKey());
  }
}
