package io.dovetail.app;

import io.dovetail.app.embedded.EmbeddedCluster;
import io.dovetail.app.embedded.Samples;
import io.dovetail.app.embedded.Subjects;
import io.dovetail.app.embedded.UnsampledTopics;
import io.dovetail.app.http.HttpService;
import io.dovetail.config.Job;
import io.dovetail.connectors.sink.FileSink;
import io.dovetail.connectors.sink.Written;
import io.dovetail.topology.deploy.Deployed;
import io.dovetail.topology.deploy.Deployer;
import io.dovetail.topology.deploy.JobInstance;
import io.dovetail.topology.deploy.Sandbox;
import io.dovetail.topology.deploy.Trials;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.progress.Status;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One instance of a job in this process, with the embedded broker if the job names none. */
public final class RunningJob implements Run {
  /**
   * How to start a job.
   *
   * @param trial whether to run it as one of its {@link Trials}
   */
  record Launch(
      boolean bounded,
      boolean trial,
      OutputStream standardOutput,
      Stop stop,
      Consumer<String> notices) {}

  private final Endpoints endpoints;
  private final JobInstance instance;
  private final Optional<HttpService> http;
  private @Nullable FileSink file;

  private RunningJob(Endpoints endpoints, Deployed deployed, Optional<HttpService> http) {
    this.endpoints = endpoints;
    this.instance = JobInstance.start(deployed);
    this.http = http;
    http.ifPresent(service -> service.serve(instance.runner()));
  }

  /**
   * Deploys a job and starts it.
   *
   * @throws JobException if the job is refused
   * @throws RunException if it cannot start
   */
  public static RunningJob start(Job job, boolean bounded) {
    return start(job, new Launch(bounded, false, System.out, new Stop(), notice -> {}));
  }

  /** Starts a job unless it is stopped first, and tells the user where the embedded broker is. */
  static RunningJob start(Job job, Launch launch) {
    RunningJob running = startInstance(job, launch);
    if (launch.trial()) {
      running.instance.removeOnClosing();
    }
    if (!job.sink().isTopic()) {
      running.openFile(job, launch.standardOutput());
    }
    return running;
  }

  /** Opened now, so that a file that cannot be written is refused before the work is done. */
  private void openFile(Job named, OutputStream standardOutput) {
    try {
      file = FileSink.open(named, deployment().plan().output(), standardOutput);
    } catch (RuntimeException e) {
      if (pinnedAt() == null) {
        instance.removeOnClosing();
      }
      close();
      throw e;
    }
  }

  private static RunningJob startInstance(Job job, Launch launch) {
    Optional<HttpService> http = HttpService.start(job, launch.bounded());
    try {
      if (!launch.bounded()) {
        http.ifPresent(
            service -> launch.notices().accept("Page and API: http://" + service.address()));
      }
      Endpoints endpoints = Endpoints.open(http.map(it -> it.advertisedIn(job)).orElse(job));
      return startInstance(endpoints, http, launch);
    } catch (RuntimeException e) {
      http.ifPresent(HttpService::close);
      throw e;
    }
  }

  private static RunningJob startInstance(
      Endpoints endpoints, Optional<HttpService> http, Launch launch) {
    try {
      EmbeddedCluster cluster = endpoints.cluster();
      if (cluster != null) {
        launch
            .notices()
            .accept(
                "Embedded broker: "
                    + cluster.bootstrapServers()
                    + "\nEmbedded registry: "
                    + cluster.registryUrl());
      }
      return new RunningJob(
          endpoints, launch.stop().interrupting(() -> deploy(endpoints, launch)), http);
    } catch (RuntimeException e) {
      endpoints.close();
      throw e;
    }
  }

  private static Deployed deploy(Endpoints endpoints, Launch launch) {
    Job job = endpoints.job();
    Sandbox sandbox = null;
    if (endpoints.embedded()) {
      sandbox = subject -> Subjects.delete(job, subject);
      Samples.fill(job).forEach(topic -> launch.notices().accept(Samples.noticeOfReplacing(topic)));
      if (!launch.bounded()) {
        UnsampledTopics.await(job, launch.notices());
      }
    }
    if (launch.trial()) {
      Trials.sweep(job, endpoints.embedded());
    }
    return Deployer.deploy(launch.trial() ? Trials.of(job) : job, launch.bounded(), sandbox);
  }

  /** The job with its endpoints filled in. */
  @Override
  public Job job() {
    return deployed().job();
  }

  @Override
  public Deployment deployment() {
    return deployed().deployment();
  }

  Deployed deployed() {
    return instance.deployed();
  }

  boolean embedded() {
    return endpoints.embedded();
  }

  public JobInstance instance() {
    return instance;
  }

  /** The host and port of its HTTP server, unless the job has none. */
  public Optional<String> httpAddress() {
    return http.map(HttpService::address);
  }

  @Override
  public Status status() {
    return instance.status();
  }

  @Override
  public long restoreRemaining() {
    return instance.runner().vitals().restoreRemaining();
  }

  @Override
  public @Nullable String pinnedAt() {
    return deployed().pinnedAt();
  }

  @Override
  public boolean awaitFinish(Duration patience) throws InterruptedException {
    return instance.awaitFinish(patience);
  }

  @Override
  public Written writeFile() {
    return instance.writeFile(Objects.requireNonNull(file));
  }

  /** Stops the job, and only then the embedded broker that it commits to. */
  @Override
  public void close() {
    try (endpoints;
        FileSink uncommitted = file) {
      instance.close();
    } finally {
      http.ifPresent(HttpService::close);
    }
  }
}
