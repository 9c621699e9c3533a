package io.dovetail.bench.run;

import io.dovetail.bench.data.AvroSerde;
import io.dovetail.bench.data.ChangingShop;
import io.dovetail.bench.data.Digest;
import io.dovetail.bench.data.Endpoints;
import io.dovetail.bench.data.Input;
import io.dovetail.bench.data.RowReader;
import io.dovetail.bench.data.Shop;
import io.dovetail.bench.peer.ForeignKeyPeer;
import io.dovetail.bench.peer.PeerTask;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.serialization.Deserializer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/**
 * Orders and customers as changing tables, joined on the orders' foreign key. A run counts if its
 * sink, once compacted, holds exactly the join of the final tables. It is timed from the launch,
 * since Dovetail writes nothing until the tables are loaded.
 */
@Command(
    name = "foreign-key",
    description = "A join of two changing tables, beside the DSL's and Flink's.")
public final class ForeignKeySuite extends Suite<ForeignKeySuite.Run> {
  /** One line of the results file. */
  public record Run(long orders, int changedPercent, Contender contender, Outcome outcome) {}

  @Option(
      names = "--orders",
      description = "Rows of the larger table.",
      showDefaultValue = Visibility.ALWAYS)
  long orders = 3_000_000;

  @Option(
      names = "--changed",
      split = ",",
      description = "Per cent of the rows that then change.",
      showDefaultValue = Visibility.ALWAYS)
  List<Integer> changed = List.of(0, 20);

  @Option(
      names = "--contenders",
      split = ",",
      description = "Who runs.",
      showDefaultValue = Visibility.ALWAYS)
  List<Contender> contenders =
      List.of(Contender.DOVETAIL, Contender.DSL_ROCKSDB, Contender.DSL_HEAP, Contender.FLINK);

  @Option(names = "--repeats", description = "Runs of each.", showDefaultValue = Visibility.ALWAYS)
  int repeats = 1;

  public ForeignKeySuite() {
    super(Run.class);
  }

  @Override
  protected boolean run(Lab lab, Results<Run> results) throws IOException, InterruptedException {
    boolean allRight = true;
    lab.warmBroker(2 * orders);
    for (int percent : changed) {
      ChangingShop shop = new ChangingShop(new Shop(orders), percent);
      shop.generate(lab.generator());
      Digest expected = shop.expected();
      for (Contender contender : inTurn(contenders, repeats)) {
        try (Trial trial = lab.trial("foreign-key-" + percent + "-" + contender)) {
          Outcome outcome =
              trial.measure(
                  command(contender, shop, lab, trial), expected, compacting(lab.endpoints()));
          results.add(new Run(orders, percent, contender, outcome));
          System.err.println("foreign-key, " + contender + ": " + outcome);
          allRight &= !(outcome instanceof Outcome.Failed);
        }
      }
    }
    return allRight;
  }

  @Override
  protected String report(List<Run> results) {
    StringBuilder table = new StringBuilder(Report.timedHeader("orders", "changed", "contender"));
    for (List<Run> same :
        alike(results, run -> List.of(run.orders(), run.changedPercent(), run.contender()))) {
      Run run = same.get(0);
      Outcome typical =
          Outcome.typical(same.stream().map(Run::outcome).toList(), Outcome.Timed::lastRow);
      table.append(
          Markdown.row(
              "%,d | %d%% | %s | %d | %s",
              run.orders(),
              run.changedPercent(),
              run.contender(),
              same.size(),
              Report.cells(typical)));
    }
    return table.toString();
  }

  private static List<String> command(Contender contender, ChangingShop shop, Lab lab, Trial trial)
      throws IOException, InterruptedException {
    PeerTask task = trial.task(shop.shop(), ChangingShop.QUERY);
    return switch (contender) {
      case DOVETAIL -> lab.dovetail("run", trial.job(jobFile(shop, trial.sink())));
      case DSL_HEAP, DSL_ROCKSDB ->
          Jvm.command(
              Contender.PEER_JVM,
              ForeignKeyPeer.class,
              task.toArgument(),
              contender == Contender.DSL_HEAP ? "heap" : "rocksdb",
              Integer.toString(shop.changedPercent()));
      case FLINK -> new Flink(task).changingTables(shop);
      default -> throw new IllegalArgumentException(contender + " has no foreign-key join");
    };
  }

  private static String jobFile(ChangingShop shop, String sink) {
    return """
        sources:
          orders: {topic: %s, key: [order_id]}
          customers: {topic: %s, key: [customer_id]}
        query: |
          %s
        sink: {topic: %s}
        """
        .formatted(
            shop.topic(Input.ORDERS),
            shop.topic(Input.CUSTOMERS),
            ChangingShop.QUERY.sql(false),
            sink);
  }

  /** Leaves in the digest only the last row of each key that is not deleted. */
  private static RowReader compacting(Endpoints endpoints) {
    Deserializer<GenericRecord> values = new AvroSerde(endpoints, null).deserializer();
    Map<String, byte[]> latest = new HashMap<>();
    return (record, digest) -> {
      byte[] before =
          record.value() == null
              ? latest.remove(record.key())
              : latest.put(record.key(), record.value());
      if (before != null) {
        digest.remove(record.key(), values.deserialize(record.topic(), before));
      }
      if (record.value() != null) {
        digest.add(record.key(), values.deserialize(record.topic(), record.value()));
      }
    };
  }
}
