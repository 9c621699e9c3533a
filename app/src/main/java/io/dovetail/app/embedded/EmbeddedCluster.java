package io.dovetail.app.embedded;

import io.dovetail.app.embedded.registry.RegistryServer;
import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * A real single-node Kafka broker and a schema registry, on loopback, that keep their data in one
 * directory. Topics are never created on first use, and nothing expires unless its topic says so.
 */
public final class EmbeddedCluster implements AutoCloseable {
  private final DataDirectory directory;
  private final RegistryServer registry;
  private final Broker broker;
  private final Ports ports;
  private boolean closed;

  private EmbeddedCluster(
      DataDirectory directory, RegistryServer registry, Broker broker, Ports ports) {
    this.directory = directory;
    this.registry = registry;
    this.broker = broker;
    this.ports = ports;
  }

  /**
   * Returns once both take requests, on the ports of the last start where those are free.
   *
   * @throws JobException if the directory is in use
   * @throws RunException if the directory cannot be written or its data cannot be read
   */
  public static EmbeddedCluster start(Path dataDir) {
    return start(dataDir, Map.of());
  }

  /** The same, with these broker properties in place of the usual. */
  public static EmbeddedCluster start(Path dataDir, Map<String, String> brokerSettings) {
    DataDirectory directory = null;
    RegistryServer registry = null;
    try {
      directory = DataDirectory.claim(dataDir);
      Ports ports = Ports.choose(dataDir.resolve("ports.properties"));
      registry =
          RegistryServer.start(Ports.loopback(ports.registry()), dataDir.resolve("registry.json"));
      return new EmbeddedCluster(
          directory, registry, Broker.start(dataDir, ports, brokerSettings), ports);
    } catch (JobException inUse) {
      throw inUse;
    } catch (IOException | RuntimeException e) {
      if (registry != null) {
        registry.close();
      }
      if (directory != null) {
        directory.close();
      }
      throw new RunException(
          "The embedded broker cannot start in " + dataDir + ": " + e,
          "Check that you may write there, or remove that directory to start afresh.");
    }
  }

  /** The value for {@code bootstrap.servers}. */
  public String bootstrapServers() {
    return Ports.address(ports.broker());
  }

  /** The value for {@code schema.registry.url}. */
  public String registryUrl() {
    return "http://" + Ports.address(ports.registry());
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (directory;
        registry) {
      broker.close();
    }
  }
}
