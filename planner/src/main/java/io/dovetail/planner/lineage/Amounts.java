package io.dovetail.planner.lineage;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Figures for people, with sizes and durations as a job file takes them. */
public final class Amounts {
  private static final List<String> SIZE_UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

  private Amounts() {}

  public static String size(double bytes) {
    int power = (63 - Long.numberOfLeadingZeros(Math.round(bytes) | 1)) / 10;
    String figure = String.format(Locale.ROOT, "%.1f", bytes / (1L << (10 * power)));
    return figure.replace(".0", "") + SIZE_UNITS.get(power);
  }

  public static String count(double count) {
    return String.format(Locale.ROOT, "%,d", Math.round(count));
  }

  /** A figure that is already in words, such as {@code about 1}, with its noun. */
  public static String rows(String figure) {
    return figure + (figure.matches("(.* )?1") ? " row" : " rows");
  }

  public static String percent(double share) {
    String format = share > 0 && share < 0.01 ? "%.2g%%" : "%.0f%%";
    return String.format(Locale.ROOT, format, share * 100);
  }

  /** In the largest unit that holds it exactly, to the millisecond. */
  public static String duration(Duration duration) {
    long millis = duration.toMillis();
    long[] lengths = {86_400_000, 3_600_000, 60_000, 1_000};
    for (int unit = 0; unit < lengths.length; unit++) {
      if (millis != 0 && millis % lengths[unit] == 0) {
        return millis / lengths[unit] + "dhms".substring(unit, unit + 1);
      }
    }
    return millis == 0 ? "0s" : millis + "ms";
  }
}
