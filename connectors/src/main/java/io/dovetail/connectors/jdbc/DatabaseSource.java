package io.dovetail.connectors.jdbc;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Origin;
import io.dovetail.config.Source;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.Read.Selected;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.connectors.source.SampledRun;
import io.dovetail.connectors.source.Samples;
import io.dovetail.connectors.source.Schemas;
import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.source.DeclaredColumns;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A table or view behind a JDBC connection, and the pieces of SQL that read it. */
public final class DatabaseSource implements RowSource {
  private final Source source;
  private final String name;
  private final Database database;
  private final Dialect dialect;
  private final Table table;
  private final TableSize size;
  private final List<Column> columns;
  private final Map<String, Boolean> hasStrayValues = new ConcurrentHashMap<>();

  /** The pinned columns, if any, keep their types from an earlier version of the table. */
  public DatabaseSource(Job job, Source source, Origin.Database origin, List<Column> pinned) {
    this.source = source;
    name = origin.table();
    database = new Database(job, source, origin);
    List<Column> given = pinned.isEmpty() ? DeclaredColumns.of(job, source) : pinned;
    Description described = Description.of(database, name, given, source.refresh() != null);
    dialect = described.dialect();
    table = described.table();
    size = new TableSize(database, described);
    List<Column> own =
        table.columns().stream().map(column -> new Column(column.name(), column.type())).toList();
    columns = pinned.isEmpty() ? Schemas.withDeclared(own, job, source) : withTypesOf(pinned, own);
  }

  private static List<Column> withTypesOf(List<Column> pinned, List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                new Column(column.name(), Names.find(pinned, column.name()).orElse(column).type()))
        .toList();
  }

  /** The file that holds a source's database, where its URL names one. */
  public static Optional<Path> fileOf(Job job, Origin.Database origin) {
    return Database.fileOf(origin.url(), job.places().file());
  }

  @Override
  public SourceSchema schema() {
    return Schemas.of(columns);
  }

  @Override
  public List<String> warnings(List<Field> used) {
    return List.of();
  }

  @Override
  public Size size() {
    return size.get();
  }

  @Override
  public List<SampledRun> sample(List<Field> fields, int rows) {
    String share =
        size.isEstimated() ? dialect.sampling(Math.min(1, (double) rows / size().rows())) : "";
    Read.Select select = new Read.Select(selectAll(fields) + share, selected(fields), List.of());
    int most = share.isEmpty() ? rows : 2 * rows;
    Cursor cursor = new DatabaseCursor(database, dialect, select, fields, size.fetchRows(), most);
    return List.of(
        new SampledRun(
            size().rows(), Samples.take(cursor, fields.size(), most, Samples.MOST_BYTES)));
  }

  @Override
  public Optional<String> fingerprint() {
    return Optional.empty();
  }

  @Override
  public int splits(int wanted) {
    return 1;
  }

  @Override
  public Cursor open(Read read, int split, int splits) {
    Read.Select select =
        Objects.requireNonNullElseGet(
            read.select(), () -> select(read.fields(), List.of(), List.of()));
    return new DatabaseCursor(database, dialect, select, read.fields(), size.fetchRows(), 0);
  }

  @Override
  public String name() {
    return name;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Whether one statement can read both. */
  public boolean sharesConnectionWith(DatabaseSource other) {
    return database.isSameAs(other.database);
  }

  /** The table's name in SQL. */
  public String tableSql() {
    return table.sql();
  }

  /**
   * The statement that reads fields of the rows that meet all conditions, in the source's order.
   */
  public Read.Select select(
      List<Field> fields, List<String> conditions, List<Read.KeyCheck> keyChecks) {
    String sql = selectAll(fields);
    if (!conditions.isEmpty()) {
      sql += " WHERE " + String.join(" AND ", conditions);
    }
    if (!source.sortedBy().isEmpty()) {
      sql +=
          source.sortedBy().stream()
              .map(this::sortKey)
              .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }
    return new Read.Select(sql, selected(fields), keyChecks);
  }

  /** What a select list holds for a field; the qualifier is empty, or an alias and a dot. */
  public String reading(Field field, String qualifier) {
    TableColumn column = own(field.path().get(0));
    return column.read(qualifier + dialect.quote(column.name()));
  }

  /** How the {@link #reading} of a field is read. */
  public Selected selected(Field field) {
    int index = indexOf(field.path().get(0));
    boolean nativeTime =
        Types.isTemporal(table.columns().get(index).type().kind()) && !dialect.lacksTimes();
    return new Selected(
        columns.get(index), nativeTime ? null : source.timeFormat(), source.timezone());
  }

  /** A field as one side of a comparison; empty if the database may see other values in it. */
  public Optional<Operand> operand(Field field, String qualifier) {
    TableColumn column = own(field.path().get(0));
    boolean sameValues =
        field.time() == null
            && field.type().withNullable(false).equals(column.type().withNullable(false));
    return sameValues && column.comparable() && !hasStrayValues(column)
        ? Optional.of(operand(column, qualifier))
        : Optional.empty();
  }

  /**
   * What shows that the source's key is unique when not all of its rows are read: nothing for a
   * stream or a primary key, else one statement. Empty if the database cannot tell.
   */
  public Optional<List<Read.KeyCheck>> keyChecks() {
    List<Column> key = source.key().stream().map(part -> columns.get(indexOf(part))).toList();
    List<String> unchanged =
        Names.of(key).stream()
            .filter(part -> source.columns().keySet().stream().noneMatch(part::equalsIgnoreCase))
            .toList();
    if (key.isEmpty()
        || (!table.primaryKey().isEmpty() && unchanged.containsAll(table.primaryKey()))) {
      return Optional.of(List.of());
    }
    List<String> parts =
        key.stream()
            .flatMap(part -> operand(Schemas.whole(part), "").stream())
            .map(dialect::ordered)
            .toList();
    String grouped = String.join(", ", parts);
    String sql =
        "SELECT %s FROM %s GROUP BY %s HAVING COUNT(*) > 1 LIMIT 1"
            .formatted(grouped, table.sql(), grouped);
    return parts.size() == key.size()
        ? Optional.of(List.of(new Read.KeyCheck(source.name(), sql)))
        : Optional.empty();
  }

  private String selectAll(List<Field> fields) {
    String list =
        fields.stream().map(field -> reading(field, "")).collect(Collectors.joining(", "));
    return "SELECT " + (fields.isEmpty() ? "1" : list) + " FROM " + table.sql();
  }

  private List<Selected> selected(List<Field> fields) {
    return fields.stream().map(this::selected).toList();
  }

  /**
   * Where the database's order is not ours after all, the run finds the first row that shows it.
   */
  private String sortKey(String columnName) {
    TableColumn column = own(columnName);
    // Qualified, since a bare name would mean the select list's column, which may be a cast.
    Operand value = operand(column, table.sql() + ".");
    return dialect.ordered(value) + (column.type().nullable() ? dialect.nullsFirst() : "");
  }

  private Operand operand(TableColumn column, String qualifier) {
    String reference = qualifier + dialect.quote(column.name());
    return new Operand(
        column.type().kind() == Kind.TEXT ? column.read(reference) : reference,
        column.type(),
        column);
  }

  private boolean hasStrayValues(TableColumn column) {
    return hasStrayValues.computeIfAbsent(
        column.name(),
        unused ->
            dialect
                .strayValues(table, column)
                .map(sql -> database.ask(session -> session.hasRow(sql)))
                .orElse(false));
  }

  private TableColumn own(String columnName) {
    return table.columns().get(indexOf(columnName));
  }

  private int indexOf(String columnName) {
    int index = Names.indexOf(Names.of(columns), columnName);
    if (index < 0) {
      throw new JobException(
          database.place(),
          name + " has no column " + columnName + ".",
          "Choose among " + String.join(", ", Names.of(columns)) + ".");
    }
    return index;
  }
}
