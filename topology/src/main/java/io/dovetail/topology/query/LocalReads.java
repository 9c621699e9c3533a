package io.dovetail.topology.query;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.topology.holdings.TableRows;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.table.Broadcasts;
import io.dovetail.topology.table.TableContents;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Reads the state that this instance has. */
final class LocalReads {
  private final Instance instance;
  private final LiveTasks tasks;
  private final Broadcasts broadcasts;
  private final BooleanSupplier broadcastsOpen;

  LocalReads(
      Instance instance, LiveTasks tasks, Broadcasts broadcasts, BooleanSupplier broadcastsOpen) {
    this.instance = instance;
    this.tasks = tasks;
    this.broadcasts = broadcasts;
    this.broadcastsOpen = broadcastsOpen;
  }

  /** Whether a question is for this instance to answer, rather than to pass on. */
  boolean answers(Stage stage, int partition, Question question) {
    return question.partition() != null || tasks.find(stage, partition) != null;
  }

  /** Reads between a task's steps, and then makes an answer while the task runs on. */
  <T, A> CompletableFuture<A> read(
      Stage stage, int partition, Function<TaskContext, T> reader, Function<T, A> answering) {
    LiveTask task = tasks.find(stage, partition);
    if (task == null) {
      throw new Unavailable("The task that holds this key is restoring or moving.");
    }
    LiveTask.Reading<T> reading = task.read(reader);
    A answer = answering.apply(reading.value());
    return reading.committed().thenApply(unused -> answer);
  }

  /** Reads this instance's copy of a broadcast table, which takes only committed records. */
  <T> T readBroadcast(LookupJoin join, Function<TableRows, T> reader) {
    if (!broadcastsOpen.getAsBoolean()) {
      throw new Unavailable("This instance is restoring its tables, or stopping.");
    }
    List<T> found = new ArrayList<>();
    broadcasts.reading(
        () -> found.add(reader.apply(loaded(new TableContents(broadcasts.master(join))))));
    return found.get(0);
  }

  /** A table that is still loading may lack a row, or have an old version of it. */
  TableRows loaded(TableRows table) {
    if (table.progress().freshAsOfMillis() < instance.startedAtMillis()) {
      throw new Unavailable("The table is still loading.");
    }
    return table;
  }
}
