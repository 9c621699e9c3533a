package io.dovetail.topology.deploy;

import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import io.dovetail.connectors.sink.FileSink;
import io.dovetail.connectors.sink.Written;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.progress.Status;
import io.dovetail.topology.streams.JobRunner;
import io.dovetail.topology.streams.MemberId;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One instance of a deployed job, from its start to its end: its local state, loads and tasks. */
public final class JobInstance implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobInstance.class);

  private final Deployed deployed;
  private final LocalState state;
  private final Layout layout;
  private final Loads loads;
  private final JobRunner runner;
  private boolean finished;
  private volatile boolean failed;
  private volatile boolean removesRun;

  private JobInstance(Deployed deployed, LocalState state) {
    this.deployed = deployed;
    this.state = state;
    layout = Layout.of(deployed.job(), deployed.deployment());
    loads = new Loads(layout, state.directory().resolve("scratch"));
    runner =
        new JobRunner(
            deployed.job(),
            deployed.deployment(),
            deployed.codecs(),
            deployed.limits(),
            state.directory(),
            loads);
  }

  /** Returns at once; restoring and loading go on in the background. */
  public static JobInstance start(Deployed deployed) {
    LocalState state = LocalState.claim(deployed.job(), deployed.deployment());
    try {
      JobInstance instance = new JobInstance(deployed, state);
      instance.runner.start();
      instance.loads.start(instance.runner);
      return instance;
    } catch (RuntimeException e) {
      state.close();
      throw e;
    }
  }

  public Deployed deployed() {
    return deployed;
  }

  public JobRunner runner() {
    return runner;
  }

  public Status status() {
    return runner.status();
  }

  /**
   * True once a bounded run has committed everything. If its sink is a file, {@link #writeFile}
   * must follow.
   *
   * @throws RunException if the job has failed
   */
  public boolean awaitFinish(Duration patience) throws InterruptedException {
    try {
      if (!finished && runner.awaitFinish(patience)) {
        if (deployed.job().sink().isTopic()) {
          deployed.markFinished();
        }
        finished = true;
      }
      return finished;
    } catch (RuntimeException e) {
      failed = true;
      throw e;
    }
  }

  /** Fills and commits the file of a run that has finished. The run is then removed on closing. */
  public Written writeFile(FileSink sink) {
    Written written = Export.write(layout, sink);
    deployed.markFinished();
    removeOnClosing();
    return written;
  }

  /** Asks for the run's topics and state to be removed, unless another instance still uses them. */
  public void removeOnClosing() {
    removesRun = true;
  }

  /** Commits what has been done, and hands the work to the other instances. */
  @Override
  public void close() {
    try (state) {
      loads.close();
      runner.close();
      if (failed) {
        leaveGroup();
      }
    }
    // A first run whose source is refused leaves no plan to stand in the way of the correction.
    if (removesRun
        || (loads.refusedSource()
            && deployed.pinnedAt() == null
            && status().accounting().written() == 0)) {
      remove();
    }
  }

  private void remove() {
    try {
      deployed.removeIfIdle();
    } catch (RunException e) {
      LOG.warn(
          "The run's internal topics are left for the next run or a reset to remove. {}",
          e.getMessage());
    }
  }

  /** Threads that die stay members, and keep their partitions, until their sessions end. */
  private void leaveGroup() {
    try (Cluster cluster = new Cluster(deployed.job())) {
      cluster
          .group(deployed.deployment().applicationId())
          .evictInstance(MemberId.of(deployed.job(), state.directory()));
    } catch (RunException | JobException e) {
      LOG.info("This instance stays in its group until its session ends", e);
    }
  }
}
