package io.dovetail.bench.run;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;

/**
 * {@link Standings} as an SVG: a bar for Dovetail's lead on each workload, and a tick at its goal.
 */
public record Chart(Standings standings) {
  private static final int WIDTH = 760;
  private static final int LEFT = 160;
  private static final int LONGEST_BAR = 440;
  private static final int TOP = 56;
  private static final int ROW = 22;

  public String svg() {
    List<Standings.Lead> leads = standings.leads();
    double most =
        leads.stream()
            .mapToDouble(lead -> Math.max(lead.ratio(), lead.workload().goal()))
            .max()
            .orElse(1);
    StringBuilder bars = new StringBuilder();
    for (int row = 0; row < leads.size(); row++) {
      bars.append(bar(leads.get(row), TOP + row * ROW, LONGEST_BAR / most));
    }
    return format(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#222">
        <rect width="100%%" height="100%%" fill="#fff"/>
        <text x="12" y="22" font-weight="bold">Dovetail's speed as a multiple of the fastest peer's</text>
        <text x="12" y="40" fill="#555">The tick is the goal. An orange bar falls short of it.</text>
        %s</svg>
        """,
        WIDTH, TOP + leads.size() * ROW + 10, bars);
  }

  private static String bar(Standings.Lead lead, int top, double scale) {
    double length = lead.ratio() * scale;
    double goal = lead.workload().goal() * scale;
    return format(
        """
        <g transform="translate(%d %d)"><text x="-8" y="12" text-anchor="end">%s</text>\
        <rect width="%.0f" height="15" fill="%s"/><rect x="%.0f" y="-2" width="2" height="19"/>\
        <text x="%.0f" y="12">%.2fx %s</text></g>
        """,
        LEFT,
        top,
        lead.workload(),
        length,
        lead.meetsGoal() ? "#5b9bd5" : "#f0a04b",
        goal - 1,
        Math.max(length, goal) + 8,
        lead.ratio(),
        lead.peer());
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
