package io.dovetail.connectors.file;

import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A file as it stood when its source was opened. */
final class SourceFile {
  private final Path path;
  private final BasicFileAttributes opened;

  SourceFile(Path path) {
    this.path = path;
    this.opened = attributes();
    if (!opened.isRegularFile()) {
      throw new JobException(
          path.toString(),
          "this is a folder, a pipe or a device, and a source must be a file that can be read twice.",
          "Save the rows to one file, and give its path.");
    }
  }

  Path path() {
    return path;
  }

  long size() {
    return opened.size();
  }

  Line line(long number) {
    return new Line(path, number);
  }

  /** Of the contents, since copying a file can keep its time and its size. */
  String fingerprint() {
    try (var in = new CheckedInputStream(Files.newInputStream(path), new CRC32C())) {
      long bytes = in.transferTo(OutputStream.nullOutputStream());
      return "%d-%d-%08x"
          .formatted(bytes, opened.lastModifiedTime().toMillis(), in.getChecksum().getValue());
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  /** Rows of two versions of a file, or of half of one, must not pass for the file. */
  void requireUnchanged() {
    BasicFileAttributes now = attributes();
    if (now.size() != opened.size()
        || !now.lastModifiedTime().equals(opened.lastModifiedTime())
        || !Objects.equals(now.fileKey(), opened.fileKey())) {
      throw new RunException(
          path + " changed while it was read.",
          "Try again once it is written. To replace it safely, write another file and rename that.");
    }
  }

  RunException failed(Exception cause) {
    return new RunException(
        path + " could not be read to its end: " + cause,
        "Check the file and its disk, and try again.");
  }

  static JobException unreadable(Path file, Exception cause) {
    String why = "the file cannot be read: " + cause;
    if (cause instanceof NoSuchFileException) {
      why = "there is no such file.";
    } else if (cause instanceof AccessDeniedException) {
      why = "this user may not read the file.";
    }
    return new JobException(
        file.toString(),
        why,
        "Check its path, which is relative to the job file, and its permissions.");
  }

  private BasicFileAttributes attributes() {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }
}
