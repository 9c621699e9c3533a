package io.dovetail.bench.run;

import java.util.ArrayList;
import java.util.List;

/**
 * The runs that a command makes, in an order in which the contenders alternate.
 *
 * @param closePeers leaves out the peers that were far behind before
 * @param topUp counts the peers' last runs as the first of their repeats
 */
public record Schedule(Standings before, String session, boolean closePeers, boolean topUp) {
  /** One run. Its median is taken with the others of its session. */
  public record Turn(String session, Workload workload, Contender contender) {}

  public List<Turn> turns(List<Workload> workloads, List<Contender> contenders, int repeats) {
    List<Turn> turns = new ArrayList<>();
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (Workload workload : workloads) {
        for (Contender contender : contenders) {
          List<Result> kept = kept(workload, contender);
          if (takesPart(workload, contender) && repeat >= kept.size()) {
            turns.add(
                new Turn(kept.isEmpty() ? session : kept.get(0).session(), workload, contender));
          }
        }
      }
    }
    return turns;
  }

  private boolean takesPart(Workload workload, Contender contender) {
    return workload.suits(contender) && !(closePeers && before.isFarBehind(workload, contender));
  }

  private List<Result> kept(Workload workload, Contender contender) {
    return topUp && contender != Contender.DOVETAIL
        ? before.latest(workload, contender)
        : List.of();
  }
}
