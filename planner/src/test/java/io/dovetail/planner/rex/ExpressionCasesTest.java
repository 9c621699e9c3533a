package io.dovetail.planner.rex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.JobFile;
import io.dovetail.planner.Planner;
import io.dovetail.planner.eval.Conversions;
import io.dovetail.planner.eval.ExpressionException;
import io.dovetail.planner.eval.Expressions;
import io.dovetail.planner.eval.FunctionTable;
import io.dovetail.planner.eval.Projection;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.plan.Scan;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the cases in expressions/*.cases, from SQL to values, and compares with DuckDB. */
class ExpressionCasesTest {
  private static AwkwardTable table;
  private static Job job;
  private static SourceSchema schema;

  /** An expression, and the table's column for each column that it refers to. */
  private record Planned(Expr expr, List<Integer> inputs) {}

  @BeforeAll
  static void load() throws Exception {
    table = new AwkwardTable();
    job = JobFile.load(AwkwardTable.resource("job.yaml"), Map.of());
    var avro = SchemaBuilder.record("Awkward").fields();
    List<Field> fields = new ArrayList<>();
    for (Column column : table.columns) {
      avro.name(column.name()).type(AvroTypes.schemaOf(column.type())).noDefault();
      fields.add(new Field(Field.Origin.VALUE, List.of(column.name()), column.type(), null));
    }
    Schema address = SchemaBuilder.record("Address").fields().requiredString("city").endRecord();
    Type nested = AvroTypes.typeOf(address).withNullable(true);
    avro.name("address").type(AvroTypes.schemaOf(nested)).noDefault();
    fields.add(new Field(Field.Origin.VALUE, List.of("address"), nested, null));
    schema = new SourceSchema(avro.endRecord().toString(), fields);
  }

  @AfterAll
  static void close() throws SQLException {
    table.close();
  }

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    return allCases().stream().map(line -> dynamicTest(line, () -> run(line)));
  }

  @Test
  void everyFunctionHasACase() throws IOException {
    Set<String> used = new HashSet<>(Set.of(Conversions.FLOAT_KEY, Conversions.TIME_KEY, "PI"));
    allCases().stream()
        .filter(line -> !line.contains(" !! ") && !line.contains(" :: "))
        .forEach(line -> collectFunctions(plan(line.split(" => ", 2)[0]).expr(), used));

    // Keys have a test of their own, and PI leaves only a constant in a plan.
    assertThat(used).containsExactlyInAnyOrderElementsOf(FunctionTable.names());
  }

  @Test
  void refusesAnExpressionThatDoublesAtEachLevel() {
    String nested = "(".repeat(24) + "b" + " BETWEEN b AND b)".repeat(24);

    assertThatThrownBy(() -> plan(nested))
        .isInstanceOf(JobException.class)
        .hasMessageContaining("100,000 terms");
  }

  private static void collectFunctions(Expr expr, Set<String> names) {
    if (expr instanceof Expr.Call call) {
      names.add(call.function());
      call.operands().forEach(operand -> collectFunctions(operand, names));
    }
  }

  private static List<String> allCases() throws IOException {
    List<String> lines = new ArrayList<>();
    try (var files = Files.newDirectoryStream(AwkwardTable.resource(""), "*.cases")) {
      for (Path file : files) {
        lines.addAll(AwkwardTable.lines(file));
      }
    }
    return lines;
  }

  private static void run(String line) throws SQLException {
    String[] sides = line.split(" (=>|::|!!) ", 2);
    String last = sides[sides.length - 1];
    if (line.contains(" !! ")) {
      assertThatThrownBy(() -> plan(sides[0]))
          .as(line)
          .isInstanceOf(JobException.class)
          .hasMessageContaining(last);
    } else if (line.contains(" :: ")) {
      assertThat(plan(sides[0]).expr().type()).as(line).isEqualTo(AwkwardTable.parseType(last));
    } else {
      compare(line, plan(sides[0]), last);
    }
  }

  private static void compare(String line, Planned planned, String theirs) throws SQLException {
    Type type = planned.expr().type();
    List<String> expected = table.evaluate(theirs, type);
    assertThat(expected).as(line).anyMatch(value -> !value.equals(AwkwardTable.FAILS));
    Projection projection = Expressions.projection(List.of(planned.expr()));
    Row in = new Row(planned.inputs().size());
    for (int row = 0; row < expected.size(); row++) {
      for (int column = 0; column < in.width(); column++) {
        in.setCell(column, table.rows.get(row), planned.inputs().get(column));
      }
      String wanted = expected.get(row);
      String place = "%s in row %d, where DuckDB gives %s".formatted(line, row, wanted);
      Optional<Row> result = apply(projection, in);
      assertThat(result.isEmpty())
          .as("failure of %s", place)
          .isEqualTo(wanted.equals(AwkwardTable.FAILS));
      result.ifPresent(out -> assertSame(place, out, type, wanted));
    }
  }

  private static Optional<Row> apply(Projection projection, Row in) {
    try {
      return Optional.of(projection.apply(in));
    } catch (ExpressionException e) {
      return Optional.empty();
    }
  }

  private static void assertSame(String place, Row out, Type type, String wanted) {
    assertThat(out.isNull(0))
        .as("nullness of %s", place)
        .isEqualTo(wanted.equals(AwkwardTable.NULL));
    if (out.isNull(0)) {
      assertThat(type.nullable()).as("nullability of %s", place).isTrue();
      return;
    }
    Row expected = new Row(1);
    AwkwardTable.set(expected, 0, type, wanted);
    if (type.kind() != Kind.DOUBLE || !Double.isFinite(expected.getDouble(0))) {
      assertThat(out.getBytes(0)).as("%s", place).isEqualTo(expected.getBytes(0));
    } else {
      // Libraries differ in the last digits of sines and powers.
      double value = expected.getDouble(0);
      assertThat(out.getDouble(0))
          .as("%s", place)
          .isCloseTo(value, within(Math.abs(value) * 1e-14));
    }
  }

  private static Planned plan(String expression) {
    Job query = job.withQuery("SELECT " + expression + " AS answer FROM awkward");
    Compute root = (Compute) Planner.plan(query, Map.of("awkward", schema), Map.of(), true).root();
    return new Planned(
        root.columns().get(0),
        ((Scan) root.input()).fields().stream().map(schema.fields()::indexOf).toList());
  }
}
