package io.dovetail.bench.run;

import io.dovetail.bench.run.Outcome.Timed;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where each contender stands on each workload, by the last command that ran it there: its median
 * run, or a run that went wrong if there was one.
 *
 * @param results of one size, oldest first
 */
public record Standings(List<Result> results) {
  private static final double CLOSE = 1.15;

  /** Dovetail against the fastest peer that finished with the right rows. */
  record Lead(Workload workload, Contender peer, double ratio) {
    boolean meetsGoal() {
      return ratio >= workload.goal();
    }
  }

  /** The runs that count. */
  List<Result> latest(Workload workload, Contender contender) {
    List<Result> all =
        results.stream()
            .filter(r -> r.workload() == workload && r.contender() == contender)
            .toList();
    return all.stream().filter(r -> r.session().equals(all.get(all.size() - 1).session())).toList();
  }

  List<Outcome> runs(Workload workload, Contender contender) {
    return latest(workload, contender).stream().map(Result::outcome).toList();
  }

  Optional<Outcome> typical(Workload workload, Contender contender) {
    List<Outcome> runs = runs(workload, contender);
    return runs.isEmpty()
        ? Optional.empty()
        : Optional.of(Outcome.typical(runs, workload::seconds));
  }

  Optional<Timed> timed(Workload workload, Contender contender) {
    return typical(workload, contender).filter(Timed.class::isInstance).map(Timed.class::cast);
  }

  /** The time by which the workload is judged; infinite without a right output. */
  double seconds(Workload workload, Contender contender) {
    return timed(workload, contender).map(workload::seconds).orElse(Double.POSITIVE_INFINITY);
  }

  Contender fastest(Workload workload, List<Contender> among) {
    return among.stream()
        .filter(c -> !runs(workload, c).isEmpty())
        .min(Comparator.comparingDouble(c -> seconds(workload, c)))
        .orElse(among.get(0));
  }

  /** Whether a peer was so much slower than the fastest that more runs would not change that. */
  boolean isFarBehind(Workload workload, Contender contender) {
    return Contender.PEERS.contains(contender)
        && seconds(workload, contender)
            > CLOSE * seconds(workload, fastest(workload, Contender.PEERS));
  }

  List<Lead> leads() {
    return Stream.of(Workload.values())
        .map(this::lead)
        .filter(lead -> Double.isFinite(lead.ratio()) && lead.ratio() > 0)
        .toList();
  }

  private Lead lead(Workload workload) {
    Contender peer = fastest(workload, Contender.PEERS);
    return new Lead(
        workload, peer, seconds(workload, peer) / seconds(workload, Contender.DOVETAIL));
  }
}
