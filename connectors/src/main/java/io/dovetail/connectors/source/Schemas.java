package io.dovetail.connectors.source;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.NamedTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.source.DeclaredColumns;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** The schemas of sources whose names are people's, such as {@code Unit price}. */
public final class Schemas {
  private Schemas() {}

  public static SourceSchema of(List<Column> columns) {
    NamedTypes namedTypes = new NamedTypes("Row");
    Schema record =
        Records.of(
            "Row",
            columns.stream()
                .map(
                    column ->
                        new Records.Member(
                            column.name(), namedTypes.adopt(AvroTypes.schemaOf(column.type()))))
                .toList());
    return new SourceSchema(record.toString(), columns.stream().map(Schemas::whole).toList());
  }

  public static List<Column> columns(SourceSchema schema) {
    return schema.fields().stream()
        .map(field -> new Column(field.path().get(0), field.type()))
        .toList();
  }

  /**
   * The columns, with the types that the source declares for some of them.
   *
   * @throws JobException if it declares one that is not there
   */
  public static List<Column> withDeclared(List<Column> columns, Job job, Source source) {
    List<Column> all = new ArrayList<>(columns);
    List<String> names = Names.of(columns);
    for (Column column : DeclaredColumns.of(job, source)) {
      int index = Names.indexOf(names, column.name());
      if (index < 0) {
        throw new JobException(
            job.places().of("sources", source.name(), "columns"),
            source.name() + " has no column " + column.name() + ".",
            "Choose among " + String.join(", ", names) + ".");
      }
      all.set(index, new Column(names.get(index), column.type()));
    }
    return all;
  }

  public static Field whole(Column column) {
    return Field.of(Field.Origin.VALUE, column);
  }
}
