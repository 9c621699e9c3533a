package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.planner.eval.FunctionTable;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md true to the planner. */
class FunctionsTest {
  private static final String PAGE = Page.read(Page.ROOT.resolve("docs/functions.md"));

  /** An example is written as {@code `7 / 2` gives `3`}. */
  @Test
  void examplesGiveTheirResults() {
    assertThat(Page.find("(`[^`]+`\\s+gives\\s+`[^`]+`)", PAGE))
        .isNotEmpty()
        .allSatisfy(
            example -> {
              List<String> parts = Page.find("`([^`]+)`", example.replace("\\|", "|"));
              String query =
                  "SELECT CAST((%s) AS VARCHAR) AS shown FROM orders WHERE order_id = 1"
                      .formatted(parts.get(0));
              assertThat(Fixture.rows(query)).containsExactly(Cells.row(parts.get(1)));
            });
  }

  @Test
  void everyFunctionIsListed() {
    assertThat(FunctionTable.names())
        .filteredOn(name -> name.matches("\\w+"))
        .isNotEmpty()
        .isSubsetOf(Page.find("\\b([A-Z][A-Z\\d_]+)\\b", PAGE));
  }

  /** One operand does not suit every function, but only an unknown one is refused in these ways. */
  @Test
  void everyListedFunctionExists() {
    String firstCells =
        String.join(" ", Page.find("(?m)^\\| (.*?) \\|", PAGE.split("## Arithmetic", 2)[1]));

    assertThat(Page.find("`([A-Z][A-Z\\d_]+)[(`]", firstCells))
        .filteredOn(name -> !FunctionTable.names().contains(name))
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThat(String.valueOf(refusalOf(name)))
                    .doesNotContain("No match found", "is not supported"));
  }

  private static Throwable refusalOf(String function) {
    return catchThrowable(() -> Fixture.plan("SELECT " + function + "(placed_at) FROM orders"));
  }
}
