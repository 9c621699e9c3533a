package io.dovetail.acceptance.engine;

import io.dovetail.app.embedded.EmbeddedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A running broker and registry. */
record Servers(String brokers, String registryUrl, Runnable stop) {
  static Servers inThisProcess(Path data, Map<String, String> brokerSettings) {
    EmbeddedCluster cluster = EmbeddedCluster.start(data, brokerSettings);
    return new Servers(cluster.bootstrapServers(), cluster.registryUrl(), cluster::close);
  }

  static Servers inOwnProcess(Path data) {
    JobProcess process = JobProcess.java(List.of(), Servers.class, data.toString());
    process.await("the broker", () -> process.printed("out").endsWith("\n"));
    String[] addresses = process.printed("out").strip().split(" ", 2);
    return new Servers(addresses[0], addresses[1], process::close);
  }

  /** Prints the addresses, and serves until it is killed or its parent is gone. */
  public static void main(String[] args) throws IOException {
    Servers servers = inThisProcess(Path.of(args[0]), Map.of());
    System.out.println(servers.brokers + " " + servers.registryUrl);
    System.in.readAllBytes();
    System.exit(0);
  }
}
