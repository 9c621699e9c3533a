package io.dovetail.app.report;

import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One line on a terminal, redrawn with a job's phase, rate and lag, and erased when closed. */
public final class ProgressLine implements AutoCloseable {
  private static final long REDRAW_MILLIS = 1_000;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter terminal;
  private final ProgressText text;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private boolean drawn;

  public ProgressLine(PrintWriter terminal, ProgressText text) {
    this.terminal = terminal;
    this.text = text;
  }

  /** Starts drawing, on a thread of its own. */
  public void show() {
    var unused =
        timer.scheduleWithFixedDelay(
            () -> draw(System.nanoTime()), 0, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
  }

  synchronized void draw(long nanos) {
    if (timer.isShutdown()) {
      return;
    }
    terminal.print(ERASE_LINE + text.at(nanos));
    terminal.flush();
    drawn = true;
  }

  @Override
  public synchronized void close() {
    timer.shutdown();
    if (drawn) {
      terminal.print(ERASE_LINE);
      terminal.flush();
    }
  }
}
