package io.dovetail.topology.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.state.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An answer is shown only once what it read is committed. */
class LiveTaskTest {
  private static final byte[] KEY = {1};

  private final LiveTasks tasks = new LiveTasks();
  private TaskContext context;
  private LiveTask task;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    String yaml = "{name: j, sources: {t: {topic: t}}, query: SELECT * FROM t, sink: {topic: out}}";
    Job job = JobFile.load(Files.writeString(directory.resolve("job.yaml"), yaml), Map.of());
    Plan plan =
        new Plan(
            Map.of(), new Scan(0, "t", "t", List.of(), null), List.of(), List.of(), null, null);
    Map<String, Deployment.Input> inputs = Map.of("t", new Deployment.Input(List.of(0L), null));
    Layout layout = Layout.of(job, new Deployment("j", "g", false, plan, 1, inputs));
    RowWrites store = new RowWrites(new NoStore());
    context =
        new TaskContext(new Instance(layout, null, null, null, null, null, 0, 1), 0, store, null);
    task = new LiveTask(layout.stages().get(0), context, store);
    tasks.add(layout.stages().get(0), 0, task);
  }

  private void write(String shelf) {
    task.step(() -> context.shelf(Owner.TASK, shelf).put(KEY, KEY));
  }

  private CompletableFuture<Void> read() {
    return task.read(unused -> "rows").committed();
  }

  @Test
  void marksAndCountsHoldNoAnswerBack() {
    write("marks");
    context.variable(Owner.TASK, Measure.POSITION).set(5);
    task.step(context.variables()::save);
    assertThat(read()).isCompleted();
    assertThat(task.isAwaited()).isFalse();
  }

  @Test
  void rowsAreShownAfterTheCommitOfTheirOwnThread() {
    write("entries");
    CompletableFuture<Void> answer = read();
    CompletableFuture.runAsync(tasks::threadCommitted).join();
    assertThat(answer).isNotDone();
    assertThat(task.isAwaited()).isTrue();

    tasks.threadCommitted();
    assertThat(answer).isCompleted();
    assertThat(read()).isCompleted();
  }

  @Test
  void rowsThatAreNeverCommittedAreNeverShown() {
    write("entries");
    CompletableFuture<Void> answer = read();
    tasks.remove(task);
    tasks.threadCommitted();
    assertThatThrownBy(answer::join).hasCauseInstanceOf(Unavailable.class);
    assertThatThrownBy(this::read).isInstanceOf(Unavailable.class);
  }

  /** Keeps nothing. */
  private static final class NoStore implements Store {
    @Override
    public byte[] get(byte[] key) {
      return null;
    }

    @Override
    public void put(byte[] key, byte[] value) {}

    @Override
    public void delete(byte[] key) {}

    @Override
    public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {}
  }
}
