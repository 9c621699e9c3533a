package io.dovetail.topology.deploy;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The consumer group of one run of a job, whether or not it exists. */
record ConsumerGroup(String id, Admin admin, Answers answers) {
  /** For a failed instance's last requests, since the broker may be why it failed. */
  private static final int PARTING_TIMEOUT_MS = 3_000;

  /** Asks now, and answers when called, whether it has committed any offset. */
  BooleanSupplier hasOffsets() {
    var offsets = admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata();
    return () -> ifExists("read the offsets of", offsets).filter(all -> !all.isEmpty()).isPresent();
  }

  boolean hasMembers() {
    return ifExists("look up", admin.describeConsumerGroups(List.of(id)).all()).stream()
        .flatMap(groups -> groups.values().stream())
        .anyMatch(description -> !description.members().isEmpty());
  }

  /** Removes its members without waiting for their sessions to end. */
  void evictMembers() {
    if (hasMembers()) {
      evict("empty", new RemoveMembersFromConsumerGroupOptions());
    }
  }

  /**
   * Removes the threads of one instance, if the broker answers at once.
   *
   * @throws RunException if it does not
   */
  void evictInstance(String memberId) {
    var lookUp = new DescribeConsumerGroupsOptions().timeoutMs(PARTING_TIMEOUT_MS);
    var groups =
        answers.await(
            action("look up"), () -> admin.describeConsumerGroups(List.of(id), lookUp).all());
    List<MemberToRemove> threads =
        groups.values().stream()
            .flatMap(description -> description.members().stream())
            .flatMap(member -> member.groupInstanceId().stream())
            .filter(thread -> thread.matches(Pattern.quote(memberId) + "-\\d+"))
            .map(MemberToRemove::new)
            .toList();
    if (!threads.isEmpty()) {
      var removal = new RemoveMembersFromConsumerGroupOptions(threads);
      removal.timeoutMs(PARTING_TIMEOUT_MS);
      evict("leave", removal);
    }
  }

  void delete() {
    ifExists("delete", admin.deleteConsumerGroups(List.of(id)).all());
  }

  private void evict(String verb, RemoveMembersFromConsumerGroupOptions members) {
    var unused =
        answers.await(action(verb), () -> admin.removeMembersFromConsumerGroup(id, members).all());
  }

  private <T> Optional<T> ifExists(String verb, Future<T> answer) {
    return answers.awaitUnless(GroupIdNotFoundException.class, action(verb), answer);
  }

  private String action(String verb) {
    return verb + " group " + id;
  }
}
