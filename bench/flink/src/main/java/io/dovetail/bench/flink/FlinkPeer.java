package io.dovetail.bench.flink;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Runs Flink SQL on a cluster inside this JVM, with its state on the heap. */
public final class FlinkPeer {
  private FlinkPeer() {}

  /** Takes a directory for checkpoints, and then the statements. */
  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    Configuration settings = new Configuration();
    settings.setString("parallelism.default", "2");
    settings.setString("pipeline.object-reuse", "true");
    settings.setString("execution.checkpointing.interval", "10s");
    settings.setString("execution.checkpointing.dir", Path.of(arguments[0]).toUri().toString());
    settings.setString("restart-strategy.type", "none");
    for (String address :
        new String[] {"rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host"}) {
      settings.setString(address, "127.0.0.1");
    }
    TableEnvironment flink = TableEnvironment.create(settings);
    for (String statement : Arrays.copyOfRange(arguments, 1, arguments.length)) {
      flink.executeSql(statement).await();
    }
  }
}
