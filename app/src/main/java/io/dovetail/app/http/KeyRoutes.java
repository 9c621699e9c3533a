package io.dovetail.app.http;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.HttpExchange;
import io.dovetail.topology.query.JoinAnswer;
import io.dovetail.topology.query.Lookups;
import io.dovetail.topology.query.Question;
import io.dovetail.topology.query.TableAnswer;
import io.dovetail.topology.streams.JobRunner;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The routes that look a key up. */
final class KeyRoutes {
  private static final int MOST_AT_ONCE = 512;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Lookups lookups;
  private final HttpPeers peers;
  private final WaitingRoom room = new WaitingRoom(MOST_AT_ONCE, PATIENCE);

  KeyRoutes(JobRunner runner) {
    this.lookups = runner.lookups();
    this.peers = new HttpPeers(runner, PATIENCE);
  }

  Reply table(String name, HttpExchange exchange) {
    Question question = questionOf(exchange);
    TableAnswer answer =
        room.await(
            () ->
                lookups
                    .table(name, question, peers)
                    .orElseThrow(() -> missing("stores no such table")));
    // Between instances a 404 could be anyone's, so there an empty answer is a 200.
    boolean none = answer.rows().isEmpty() && answer.next() == null && question.after().isEmpty();
    return none && question.partition() == null
        ? Reply.error(HTTP_NOT_FOUND, "The table has no stored row for this key.")
        : Reply.json(HTTP_OK, answer);
  }

  Reply join(String id, HttpExchange exchange) {
    Question question = questionOf(exchange);
    return Reply.json(
        HTTP_OK,
        room.await(
            () ->
                lookups.join(id, question, peers).orElseThrow(() -> missing("has no such join"))));
  }

  Reply why(HttpExchange exchange) {
    Question question = questionOf(exchange);
    return Reply.json(HTTP_OK, room.await(() -> together(lookups.why(question, peers))));
  }

  private static CompletableFuture<WhyAnswer> together(List<CompletableFuture<JoinAnswer>> joins) {
    return CompletableFuture.allOf(joins.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> new WhyAnswer(joins.stream().map(CompletableFuture::join).toList()));
  }

  private Question questionOf(HttpExchange exchange) {
    return Questions.parse(
        exchange.getRequestURI().getRawQuery(), peers.partitionNamedBy(exchange));
  }

  private static Refusal missing(String what) {
    return new Refusal(HTTP_NOT_FOUND, "The job " + what + ". /v1/plan lists those that it has.");
  }
}
