package io.dovetail.serdes.avro;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What is wanted of a value: the whole of it in some columns, and some of its fields. */
public final class Selection {
  private final List<Integer> columns = new ArrayList<>();
  private final Map<String, Selection> fields = new LinkedHashMap<>();

  /** Asks for only the value at the end of a path of field names. */
  public static Selection of(List<String> path, int column) {
    Selection selection = new Selection();
    selection.add(path, column);
    return selection;
  }

  /** Asks for the value at the end of a path of field names. */
  public void add(List<String> path, int column) {
    if (path.isEmpty()) {
      columns.add(column);
    } else {
      fields
          .computeIfAbsent(path.get(0), name -> new Selection())
          .add(path.subList(1, path.size()), column);
    }
  }

  public List<Integer> columns() {
    return columns;
  }

  public Map<String, Selection> fields() {
    return fields;
  }

  /** The columns filled from the value's fields, at any depth. */
  public IntStream columnsOfFields() {
    return fields.values().stream()
        .flatMapToInt(
            field ->
                IntStream.concat(
                    field.columns.stream().mapToInt(Integer::intValue), field.columnsOfFields()));
  }
}
