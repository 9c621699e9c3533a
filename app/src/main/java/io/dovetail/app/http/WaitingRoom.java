package io.dovetail.app.http;

import io.dovetail.topology.query.Unavailable;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Limits how many requests wait for a look-up, and for how long. */
final class WaitingRoom {
  private final int size;
  private final Duration patience;
  private final Semaphore seats;

  WaitingRoom(int size, Duration patience) {
    this.size = size;
    this.patience = patience;
    this.seats = new Semaphore(size);
  }

  /** Starts a look-up and gives its answer, or throws {@link Unavailable} at either limit. */
  <T> T await(Supplier<CompletableFuture<T>> lookup) {
    if (!seats.tryAcquire()) {
      throw new Unavailable("This instance has " + size + " look-ups under way.");
    }
    try {
      return lookup.get().get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (TimeoutException e) {
      throw new Unavailable("The task that holds this key has not committed or answered in time.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable("This instance is stopping.");
    } finally {
      seats.release();
    }
  }
}
