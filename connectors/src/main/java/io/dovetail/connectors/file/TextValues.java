package io.dovetail.connectors.file;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The values of a column that are read as text, counted by what else they may have been meant as.
 */
final class TextValues {
  private static final Pattern CODE = Pattern.compile("\\d+");
  private static final Pattern LOCAL_DAY =
      Pattern.compile(
          "(\\d{1,2}[-/.]\\d{1,2}[-/.](\\d{4}|\\d\\d)|\\d{4}[/.]\\d{1,2}[/.]\\d{1,2}"
              + "|\\d{1,2}[- ]\\p{L}{3,9}[- ]\\d{2,4}|\\p{L}{3,9} \\d{1,2}, \\d{4})([ T]\\d.{3,20})?");
  private static final Pattern LOCAL_NUMBER =
      Pattern.compile(
          "[-+(]?(\\p{Sc} ?)?\\d{1,18}([.,' \\u00a0\\u202f]\\d{3}){0,6}([.,]\\d{1,18})?( ?[\\p{Sc}%)]| \\p{L}{1,3})?");

  private int count;
  private int codes;
  private int localDays;
  private boolean hasLocalTimes;
  private int localNumbers;
  private int quotedFractions;
  private int quotedWholes;

  void add(String text) {
    count++;
    if (CODE.matcher(text).matches()) {
      codes++;
    } else if (LOCAL_DAY.matcher(text).matches()) {
      localDays++;
      hasLocalTimes |= text.contains(":");
    } else if (LOCAL_NUMBER.matcher(text).matches()) {
      localNumbers++;
    }
  }

  void addQuotedNumber(boolean hasFraction) {
    count++;
    if (hasFraction) {
      quotedFractions++;
    } else {
      quotedWholes++;
    }
  }

  int count() {
    return count;
  }

  /** Whether there are some, and all are digits such as {@code 007}. */
  boolean areCodes() {
    return count > 0 && codes == count;
  }

  /** Why they stay text, if most look like more, and the remedy; {@code %s} is the column. */
  Optional<String> doubt() {
    String why;
    if (localDays * 2 > count) {
      why =
          "its dates can be read in more than one way. To read them, give the source columns: "
              + (hasLocalTimes
                  ? "{%s: TIMESTAMP} and a time_format such as dd/MM/yyyy HH:mm."
                  : "{%s: DATE} and a time_format such as dd/MM/yyyy.");
    } else if (quotedFractions > 0 && (quotedFractions + quotedWholes) * 2 > count) {
      why =
          "its numbers are in quotes. To read them, give the source columns: {%s: \"DECIMAL(18, 2)\"}, with the scale that they need.";
    } else if (quotedWholes > 0 && quotedWholes == count) {
      why =
          "its numbers are in quotes. To read them, give the source columns: {%s: BIGINT}; if they are codes, columns: {%s: TEXT}.";
    } else if (localNumbers * 2 > count) {
      why =
          "its numbers have marks or units that can be read in more than one way. For marks, give the source decimal: \".\" or decimal: \",\"; units must be removed.";
    } else {
      return Optional.empty();
    }
    return Optional.of(why);
  }
}
