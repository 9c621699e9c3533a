package io.dovetail.app;

import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import io.dovetail.serdes.registry.RegistrySettings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.output.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a command has of the world outside.
 *
 * @param user null if there is nobody to ask
 * @param terminal whether {@code err} can redraw a line
 * @param bytes leads where {@code out} does, for the results of a job
 */
record Call(
    Map<String, String> env,
    PrintWriter out,
    PrintWriter err,
    @Nullable User user,
    boolean terminal,
    Stop stop,
    OutputStream bytes) {
  /** Whoever is at the terminal. */
  interface User {
    /** Null at the end of the input. */
    @Nullable String answer(String question);
  }

  /** For an output that takes only text. */
  Call(
      Map<String, String> env,
      PrintWriter out,
      PrintWriter err,
      @Nullable User user,
      boolean terminal,
      Stop stop) {
    this(env, out, err, user, terminal, stop, asBytes(out));
  }

  private static OutputStream asBytes(PrintWriter out) {
    try {
      return WriterOutputStream.builder().setWriter(out).setCharset(StandardCharsets.UTF_8).get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a job file, and checks its registry properties even if no registry will be called. */
  Job load(Path file) {
    Job job = JobFile.load(file, env);
    if (!job.registry().isEmpty()) {
      var unused = new RegistrySettings(job);
    }
    return job;
  }

  /** Tells the user something that is not a result. */
  void tell(String message) {
    err.println(message);
    err.flush();
  }
}
