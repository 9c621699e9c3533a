package io.dovetail.topology.progress;

/** The numbers that tasks keep and report. They are stored by name. */
public enum Measure {
  // Of a task.
  POSITION(Progress.NOT_YET),
  ENDED(0),
  DEAD_LETTERS(0),
  WRITTEN(0),
  MEMORY_BYTES(0),
  DISK_BYTES(0),
  STARTED_AT(Progress.NOT_YET),

  // Of the rows of a scan, or the results of a join.
  ROWS(0),
  FILTERED(0),
  DEAD_LETTERED(0),
  APPLIED(0),
  UNDECODABLE_IN_A_ROW(0),

  // Of a join with no time bound.
  ROUNDS(0),
  ROUND(0),

  // Of one side of a join.
  MATCHED(0),
  UNMATCHED(0),
  WAITING(0),
  BUFFERED(0),
  NEXT_ID(0),
  LOADED(0),
  CLOSED_BEFORE(Progress.NOT_YET),
  SORTED_RUNS(0),
  LOOKS_FROM(Progress.NOT_YET),

  // Event times in one partition of a scan.
  PREVIOUS(Progress.NOT_YET),
  HIGHEST(Progress.NOT_YET),
  SECOND_HIGHEST(Progress.NOT_YET),
  CONFIRMED(Progress.NOT_YET),
  CLOCK(Progress.NOT_YET),
  WATERMARK(Progress.NOT_YET),

  // Wall times in one partition of a scan.
  FIRST_ROW_AT(Progress.NOT_YET),
  LAST_ROW_AT(Progress.NOT_YET),
  QUIET_SINCE(Progress.NOT_YET),
  FRESH_AS_OF(Progress.NOT_YET);

  private final long initial;

  Measure(long initial) {
    this.initial = initial;
  }

  public long initial() {
    return initial;
  }
}
