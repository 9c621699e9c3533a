package io.dovetail.topology.load;

import io.dovetail.config.RunException;
import io.dovetail.config.Source;
import org.jspecify.annotations.Nullable;

/** The stop at a file or a table that has so many unreadable rows in a row. */
public final class WrongFormat {
  public static final int UNREADABLE_IN_A_ROW = 1_000;

  private WrongFormat() {}

  public static RunException at(Source source, long line, @Nullable String why) {
    return new RunException(
        "%s is the last of 1,000 unreadable rows in a row: %s."
            .formatted(RowPlace.of(source, line), why),
        "That is a wrong format, not bad data. Check the format and the columns of "
            + source.name()
            + ".");
  }
}
