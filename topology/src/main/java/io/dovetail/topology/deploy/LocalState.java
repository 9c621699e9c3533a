package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.RunException;
import io.dovetail.topology.layout.Deployment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.streams.StreamsConfig;
import org.slf4j.LoggerFactory;

/**
 * One instance's state directory, {@code <root>/<application id>/<generation>/<slot>}. The slot is
 * the first number whose lock is free, so instances on one machine keep apart and a restart finds
 * the state of the instance that ended. The operating system frees the lock however that ended.
 */
public final class LocalState implements AutoCloseable {
  private static final String GENERATION = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final String LOCK = ".lock";

  // Closing any channel to a file drops the process's lock on it, so a second one is never opened.
  private static final Set<Path> LOCKED_HERE = new HashSet<>();

  private final Path lockFile;
  private final FileChannel lock;

  private LocalState(Path lockFile, FileChannel lock) {
    this.lockFile = lockFile;
    this.lock = lock;
  }

  /** Takes a slot, and removes what earlier generations left. */
  public static LocalState claim(Job job, Deployment deployment) {
    Path home = home(job, deployment.applicationId());
    try {
      Path generation =
          Files.createDirectories(home.resolve(deployment.generation()), ownerOnly(home));
      Optional<LocalState> state = Optional.empty();
      for (int slot = 0; state.isEmpty(); slot++) {
        state = tryLock(generation.resolve(slot + LOCK));
      }
      removeUnused(job, deployment.applicationId());
      return state.get();
    } catch (IOException e) {
      throw unusable(home, e);
    }
  }

  /** The directory for Kafka Streams, which creates it. */
  public Path directory() {
    return lockFile.resolveSibling(lockFile.getFileName().toString().replace(LOCK, ""));
  }

  /** The directories of all slots on this machine, held or not. */
  static List<Path> directories(Job job, String applicationId) {
    return generations(home(job, applicationId)).stream()
        .flatMap(generation -> children(generation, "\\d+").stream())
        .toList();
  }

  /** Whether an instance on this machine holds a slot. */
  static boolean isInUse(Job job, String applicationId) {
    return generations(home(job, applicationId)).stream().anyMatch(LocalState::isLocked);
  }

  /** Removes every generation in which no slot is held. */
  static void removeUnused(Job job, String applicationId) {
    Path home = home(job, applicationId);
    for (Path generation : generations(home)) {
      if (!isLocked(generation)) {
        remove(generation);
      }
    }
    // Only an empty directory is deleted.
    var unused = home.toFile().delete();
  }

  private static void remove(Path directory) {
    try {
      PathUtils.deleteDirectory(directory);
    } catch (IOException | UncheckedIOException e) {
      // Another instance may be removing it too, and no run reads an old generation.
      LoggerFactory.getLogger(LocalState.class)
          .info("Old state in {} was not removed: {}", directory, e.toString());
    }
  }

  private static Path home(Job job, String applicationId) {
    String given = job.kafka().get(StreamsConfig.STATE_DIR_CONFIG);
    Path root =
        given == null ? job.dataDir().resolve("state") : job.places().file().resolveSibling(given);
    return root.resolve(applicationId);
  }

  private static List<Path> generations(Path home) {
    return children(home, GENERATION);
  }

  private static boolean isLocked(Path generation) {
    try {
      for (Path lockFile : children(generation, "\\d+\\" + LOCK)) {
        Optional<LocalState> free = tryLock(lockFile);
        if (free.isEmpty()) {
          return true;
        }
        free.get().close();
      }
    } catch (NoSuchFileException removedMeanwhile) {
      return false;
    } catch (IOException e) {
      throw unusable(generation, e);
    }
    return false;
  }

  private static List<Path> children(Path directory, String pattern) {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw unusable(directory, e);
    }
  }

  private static Optional<LocalState> tryLock(Path file) throws IOException {
    Path lockFile =
        Objects.requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
    synchronized (LOCKED_HERE) {
      if (LOCKED_HERE.contains(lockFile)) {
        return Optional.empty();
      }
      FileChannel lock =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        return Optional.empty();
      }
      LOCKED_HERE.add(lockFile);
      return Optional.of(new LocalState(lockFile, lock));
    }
  }

  private static FileAttribute<?>[] ownerOnly(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        }
        : new FileAttribute<?>[0];
  }

  private static RunException unusable(Path directory, IOException e) {
    return new RunException(
        "Local state cannot be kept in " + directory + ": " + e,
        "Set kafka.state.dir to a directory that you may write.");
  }

  @Override
  public void close() {
    synchronized (LOCKED_HERE) {
      try {
        if (lock.isOpen()) {
          LOCKED_HERE.remove(lockFile);
          lock.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
