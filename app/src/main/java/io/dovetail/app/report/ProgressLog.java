package io.dovetail.app.report;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * A job's progress in whole lines, for where none can be redrawn. They come after 5, 15, 35 and 75
 * seconds and then every minute, so a short run has none and a long one does not flood its log.
 */
public final class ProgressLog {
  private static final long FIRST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long LONGEST_PAUSE_NANOS = Duration.ofMinutes(1).toNanos();

  private final ProgressText text;
  private final Consumer<String> lines;
  private long pauseNanos = FIRST_PAUSE_NANOS;
  private long toldAtNanos;

  public ProgressLog(ProgressText text, Consumer<String> lines, long startNanos) {
    this.text = text;
    this.lines = lines;
    this.toldAtNanos = startNanos;
  }

  /** Writes a line if one is due. */
  public void follow(long nanos) {
    if (nanos - toldAtNanos >= pauseNanos) {
      toldAtNanos = nanos;
      pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
      lines.accept(text.at(nanos));
    }
  }
}
