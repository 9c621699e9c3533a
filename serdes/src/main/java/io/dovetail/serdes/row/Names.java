package io.dovetail.serdes.row;

import java.util.List;
import java.util.Optional;

/** Finds names in any letter case. */
public final class Names {
  private Names() {}

  public static List<String> of(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  public static Optional<Column> find(List<Column> columns, String wanted) {
    int index = indexOf(of(columns), wanted);
    return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
  }

  public static boolean contains(List<String> names, String wanted) {
    return indexOf(names, wanted) >= 0;
  }

  /** The index of the exact name, or else of the only one that differs in case alone; or -1. */
  public static int indexOf(List<String> names, String wanted) {
    if (names.contains(wanted)) {
      return names.indexOf(wanted);
    }
    List<String> alike = names.stream().filter(wanted::equalsIgnoreCase).toList();
    return alike.size() == 1 ? names.indexOf(alike.get(0)) : -1;
  }
}
