package io.dovetail.topology.load;

import io.dovetail.connectors.source.RowSource;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the user should hear about the way that a plan reads its files and database tables. */
public final class LoadWarnings {
  private LoadWarnings() {}

  /** The sources are those that are not topics, by name. */
  public static List<String> of(Map<String, RowSource> sources, Plan plan) {
    Set<String> warnings = new LinkedHashSet<>();
    for (Scan scan : plan.root().scans()) {
      RowSource source = sources.get(scan.source());
      if (source != null) {
        warnings.addAll(source.warnings(scan.fields()));
      }
    }
    return List.copyOf(warnings);
  }
}
