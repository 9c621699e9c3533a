package io.dovetail.app.embedded;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** One Kafka node that is both broker and controller. */
final class Broker implements AutoCloseable {
  /** A controller listens before it has replayed its log, and refuses calls until then. */
  private static final RetryPolicy<Object> UNTIL_CONTROLLER_IS_READY =
      RetryPolicy.builder()
          .handleIf(
              failure ->
                  failure.getCause() instanceof NotControllerException
                      || failure.getCause() instanceof UnsupportedVersionException)
          .withDelay(Duration.ofMillis(50))
          .withMaxRetries(-1)
          .withMaxDuration(Duration.ofMinutes(1))
          .build();

  private final KafkaRaftServer server;

  private final Path runningMark;

  private Broker(KafkaRaftServer server, Path runningMark) {
    this.server = server;
    this.runningMark = runningMark;
  }

  static Broker start(Path dataDir, Ports ports, Map<String, String> overrides) throws IOException {
    Path logs = dataDir.resolve("kafka").toAbsolutePath();
    Properties settings = settings(logs, ports);
    settings.putAll(overrides);
    if (!Files.exists(logs)) {
      format(logs, ports);
    }
    Path runningMark = dataDir.resolve("running");
    if (Files.exists(runningMark)) {
      unregisterCrashedBroker(settings(logs, ports), ports);
    }
    Files.write(runningMark, new byte[0]);
    return new Broker(startUp(settings), runningMark);
  }

  private static KafkaRaftServer startUp(Properties settings) {
    KafkaRaftServer server =
        new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw e;
    }
    return server;
  }

  /**
   * After a crash the broker would act as the leader that it was until its old session ran out, and
   * then drop the markers of the transactions that it was completing (KAFKA-20734), which would
   * stay open for ever. So the controller runs alone first, and ends that session.
   */
  private static void unregisterCrashedBroker(Properties settings, Ports ports) throws IOException {
    String address = Ports.address(ports.controller());
    settings.setProperty("process.roles", "controller");
    settings.setProperty("listeners", "CONTROLLER://" + address);
    settings.remove("advertised.listeners");
    KafkaRaftServer controller = startUp(settings);
    int id = Integer.parseInt(settings.getProperty("node.id"));
    try {
      Failsafe.with(UNTIL_CONTROLLER_IS_READY).run(() -> unregister(id, address));
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof BrokerIdNotRegisteredException)) {
        throw new IOException("the broker that crashed cannot be unregistered: " + e.getCause(), e);
      }
    } finally {
      shutDown(controller);
    }
  }

  /** With a client of its own, so that no refusal of an earlier attempt is remembered. */
  private static void unregister(int id, String controller) {
    try (Admin admin =
        Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_CONTROLLERS_CONFIG, controller))) {
      admin.unregisterBroker(id).all().toCompletionStage().toCompletableFuture().join();
    }
  }

  private static void shutDown(KafkaRaftServer server) {
    server.shutdown();
    server.awaitShutdown();
  }

  /** Formats beside the final place and then renames, so that a crash leaves no half of it. */
  private static void format(Path logs, Ports ports) throws IOException {
    Path draft = logs.resolveSibling("kafka.new");
    Path file = logs.resolveSibling("format.properties");
    Utils.delete(draft.toFile());
    try (var out = Files.newOutputStream(file)) {
      settings(draft, ports).store(out, null);
    }
    var report = new ByteArrayOutputStream();
    String[] command = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file};
    if (StorageTool.execute(command, new PrintStream(report, true, StandardCharsets.UTF_8)) != 0) {
      throw new IOException(report.toString(StandardCharsets.UTF_8));
    }
    Files.delete(file);
    Files.move(draft, logs);
  }

  private static Properties settings(Path logs, Ports ports) throws IOException {
    // Kafka reads the directory as a list, with no way to escape its separator.
    if (logs.toString().contains(",")) {
      throw new IOException("Kafka cannot keep data under a path with a comma in it");
    }
    Properties settings = new Properties();
    try (var in = Objects.requireNonNull(Broker.class.getResourceAsStream("broker.properties"))) {
      settings.load(in);
    }
    String clients = "PLAINTEXT://" + Ports.address(ports.broker());
    String controller = Ports.address(ports.controller());
    settings.setProperty("listeners", clients + ",CONTROLLER://" + controller);
    settings.setProperty("advertised.listeners", clients);
    settings.setProperty("controller.quorum.voters", "1@" + controller);
    settings.setProperty("log.dirs", logs.toString());
    return settings;
  }

  @Override
  public void close() {
    shutDown(server);
    // If it stays, the next start only takes longer.
    var unused = runningMark.toFile().delete();
  }
}
