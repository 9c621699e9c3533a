package io.dovetail.bench.run;

import io.dovetail.bench.data.Shape;
import io.dovetail.bench.peer.DslPeer;
import io.dovetail.bench.peer.Floor;
import io.dovetail.bench.peer.JsonPeer;
import io.dovetail.bench.peer.PeerTask;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A program that is timed. */
public enum Contender {
  DOVETAIL,
  DSL_HEAP,
  DSL_ROCKSDB,
  FLINK,
  SPARK,
  SPARK_BATCH,
  FLOOR;

  static final List<Contender> PEERS = List.of(DSL_HEAP, DSL_ROCKSDB, FLINK, SPARK, SPARK_BATCH);

  /** With huge pages where the system has them, as Dovetail's launcher asks for. */
  public static final List<String> PEER_JVM =
      List.of(
          "-Xms8g",
          "-Xmx8g",
          "-XX:+UseParallelGC",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseTransparentHugePages");

  /** Its command line, with any file that it needs written. */
  List<String> command(PeerTask task, boolean bounded, Lab lab, Trial trial)
      throws IOException, InterruptedException {
    Class<?> dsl = task.shop().shape() == Shape.JSON ? JsonPeer.class : DslPeer.class;
    return switch (this) {
      case DOVETAIL -> {
        String job = trial.job(JobFile.of(task));
        yield bounded ? lab.dovetail("run", job, "--bounded") : lab.dovetail("run", job);
      }
      case DSL_HEAP -> Jvm.command(PEER_JVM, dsl, task.toArgument(), "heap");
      case DSL_ROCKSDB -> Jvm.command(PEER_JVM, dsl, task.toArgument(), "rocksdb");
      case FLINK -> new Flink(task).streams();
      case SPARK -> new Spark(task).command("streaming");
      case SPARK_BATCH -> new Spark(task).command("batch");
      case FLOOR -> Jvm.command(PEER_JVM, Floor.class, task.toArgument());
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
