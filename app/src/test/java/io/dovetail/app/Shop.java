package io.dovetail.app;

import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A small job in a folder of its own, whose topics all start with its name. */
final class Shop {
  record Outcome(int status, String out, String err) {}

  private final Path dir;
  private final String name;
  private String text;

  Shop(Path dir, String name, String endpoints) throws IOException {
    this.dir = dir;
    this.name = name;
    Files.writeString(dir.resolve("orders.csv"), "order_id,user_id,total\n1,1,5\n2,2,0\n3,9,7\n");
    Files.writeString(dir.resolve("users.csv"), "user_id,name\n1,Ann\n2,Bo\n");
    text =
        """
        name: NAME
        sources:
          orders: {topic: NAME.orders, sample: orders.csv}
          users: {topic: NAME.users, key: [user_id], wait: 1s, sample: users.csv}
        query: |
          SELECT o.order_id, u.name
          FROM orders o JOIN users u ON u.user_id = o.user_id
        sink: {topic: NAME.out}
        """
                .replace("NAME", name)
            + endpoints;
  }

  String name() {
    return name;
  }

  Shop edit(String from, String to) {
    if (!text.contains(from)) {
      throw new IllegalArgumentException(from);
    }
    text = text.replace(from, to);
    return this;
  }

  Path file() {
    try {
      return Files.writeString(dir.resolve("job.yaml"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Job job() {
    return JobFile.load(file(), Map.of());
  }

  Outcome command(String command, String... options) {
    return execute(
        Stream.concat(Stream.of(command, file().toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  /** Runs a command for a user who gives this answer to any question. */
  Outcome answering(String answer, String command) {
    return executeFor(question -> answer, command, file().toString());
  }

  static Outcome execute(String... args) {
    return executeFor(null, args);
  }

  private static Outcome executeFor(Call.User user, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.execute(
            args,
            new Call(
                Map.of(), new PrintWriter(out), new PrintWriter(err), user, false, new Stop()));
    return new Outcome(status, out.toString(), err.toString());
  }
}
