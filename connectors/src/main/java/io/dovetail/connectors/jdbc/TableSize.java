package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import org.jspecify.annotations.Nullable;

/** How large a table is, by its database's estimate or else by a count. Thread-safe. */
final class TableSize {
  /** A smaller estimate may only be stale, and is cheap to replace with a count. */
  private static final long LEAST_TRUSTED_ROWS = 100_000;

  private static final int GUESSED_CELL_BYTES = 12;
  private static final int FETCH_BYTES = 4 << 20;
  private static final int MOST_FETCH_ROWS = 5_000;
  private static final int UNMEASURED_FETCH_ROWS = 500;
  private static final int LEAST_FETCH_ROWS = 10;

  private final Database database;
  private final Table table;

  /** Zero for what the database does not estimate. */
  private final Size estimate;

  private @Nullable Size size;

  TableSize(Database database, Description description) {
    this.database = database;
    table = description.table();
    estimate = description.estimate().orElse(new Size(0, 0));
  }

  boolean isEstimated() {
    return estimate.rows() >= LEAST_TRUSTED_ROWS;
  }

  synchronized Size get() {
    if (size == null) {
      long rows = isEstimated() ? estimate.rows() : count();
      long guessedBytes = rows * table.columns().size() * GUESSED_CELL_BYTES;
      size = new Size(rows, estimate.bytes() > 0 && rows > 0 ? estimate.bytes() : guessedBytes);
    }
    return size;
  }

  /** How many rows to fetch at a time. */
  int fetchRows() {
    if (estimate.rows() <= 0 || estimate.bytes() <= 0) {
      return UNMEASURED_FETCH_ROWS;
    }
    long fitting = FETCH_BYTES * estimate.rows() / estimate.bytes();
    return (int) Math.max(LEAST_FETCH_ROWS, Math.min(MOST_FETCH_ROWS, fitting));
  }

  private long count() {
    return database.ask(session -> session.numbers("SELECT COUNT(*) FROM " + table.sql())[0]);
  }
}
