package io.dovetail.topology.operator;

/**
 * The pairs of rows that a task may still look at in this step. A step must end soon, for commits
 * and polls to happen, so a join that finds the quota spent puts its work off, durably.
 */
public final class Quota {
  /** About a tenth of a second's work. */
  public static final int PAIRS_PER_STEP = 200_000;

  /** What reading or writing one row in the store counts for. */
  public static final int STORE_ACCESS = 4;

  private final int pairsPerStep;
  private long left;

  public Quota(int pairsPerStep) {
    this.pairsPerStep = pairsPerStep;
  }

  public int pairsPerStep() {
    return pairsPerStep;
  }

  public void renew() {
    left = pairsPerStep;
  }

  public void spend(int pairs) {
    left -= pairs;
  }

  public boolean isSpent() {
    return left <= 0;
  }
}
