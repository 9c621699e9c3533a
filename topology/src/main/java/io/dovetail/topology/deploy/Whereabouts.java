package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.streams.ClientIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the HTTP addresses of a job's instances. Those on this machine leave theirs beside their
 * state, and all have it in their Kafka client ids. An address may have outlived its instance.
 */
public final class Whereabouts {
  private static final Logger LOG = LoggerFactory.getLogger(Whereabouts.class);
  private static final String FILE = "http-address";
  private static final int PATIENCE_MILLIS = 10_000;

  private Whereabouts() {}

  public static void leave(Path stateDir, String address) {
    try {
      Files.writeString(Files.createDirectories(stateDir).resolve(FILE), address);
    } catch (IOException e) {
      LOG.warn("`dovetail why` may not find this instance: {}", e.toString());
    }
  }

  /** Those of the live job come before those of a bounded run. */
  public static List<String> onThisMachine(Job job) {
    List<String> addresses = new ArrayList<>();
    for (String applicationId : applicationIds(job)) {
      for (Path slot : LocalState.directories(job, applicationId)) {
        try {
          addresses.add(Files.readString(slot.resolve(FILE)));
        } catch (IOException servesNoHttp) {
          LOG.debug("No address in {}", slot, servesNoHttp);
        }
      }
    }
    return addresses;
  }

  /** Asks the job's broker, if it names one. */
  public static List<String> inGroup(Job job) throws InterruptedException {
    if (!job.hasEndpoints()) {
      return List.of();
    }
    Admin admin = OwnClients.admin(job);
    try {
      return admin
          .describeConsumerGroups(
              List.of(job.name()), new DescribeConsumerGroupsOptions().timeoutMs(PATIENCE_MILLIS))
          .all()
          .get()
          .values()
          .stream()
          .flatMap(group -> group.members().stream())
          .flatMap(member -> ClientIds.addressIn(member.clientId()).stream())
          .distinct()
          .toList();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AuthenticationException
          || e.getCause() instanceof AuthorizationException) {
        throw new BrokerErrors(job).explain("look up group " + job.name(), e.getCause());
      }
      LOG.info("The job's group cannot be described", e.getCause());
      return List.of();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static List<String> applicationIds(Job job) {
    return PlanTopic.all(job).stream().map(PlanTopic::applicationId).toList();
  }
}
