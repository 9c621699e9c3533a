package io.dovetail.topology.load;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.RecordDecoder;
import io.dovetail.topology.layout.LoadTopics;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the records of one load hold, which follows from the plan alone.
 *
 * <pre>
 * value: a {@link LoadedRecord} of the fields, or none for a row that is gone
 * key:   0 | packed cells of the identity     in a table
 *        1 | line                             for a table's unreadable row
 * </pre>
 *
 * @param fields all that the load's scans read
 * @param identity what no two rows may share: a table's key, and its time too if it is joined as of
 *     a time, since its rows are then versions. Empty for a stream
 */
public record LoadFormat(Source source, List<Field> fields, List<Field> identity) {
  static final byte ROW_KEY = 0;
  static final byte UNREADABLE_KEY = 1;

  /** Of the load that feeds a scan of a file or a database. */
  public static LoadFormat of(Job job, Plan plan, Scan scan) {
    Source source = job.source(scan.source());
    List<Scan> scans = LoadTopics.scansWith(job, plan, scan);
    List<Field> fields =
        scans.size() == 1
            ? scan.fields()
            : scans.stream().flatMap(each -> each.fields().stream()).distinct().toList();
    List<Field> columns = Objects.requireNonNull(plan.schemas().get(source.name())).fields();
    Stream<Field> key = source.key().stream().map(name -> keyField(name, columns, fields));
    Stream<Field> time =
        plan.joins().stream()
            .filter(join -> join instanceof LookupJoin lookup && lookup.asOfScan() != null)
            .map(join -> ((LookupJoin) join).master().scan())
            .filter(scans::contains)
            .map(master -> master.fields().get(Objects.requireNonNull(master.timeField())));
    return new LoadFormat(source, fields, Stream.concat(key, time).distinct().toList());
  }

  private static Field keyField(String name, List<Field> columns, List<Field> read) {
    List<String> names = columns.stream().map(Field::dottedName).toList();
    Field column = columns.get(Names.indexOf(names, name));
    return read.stream()
        .filter(field -> field.path().equals(column.path()))
        .findFirst()
        .orElse(column);
  }

  /** A decoder for one of the load's scans. */
  public RecordDecoder decoder(Scan scan) {
    return new LoadedDecoder(this, scan.fields());
  }
}
