package io.dovetail.acceptance.formats;

import static io.dovetail.acceptance.formats.Written.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dovetail.config.RunException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on Debezium's change events. */
class ChangeCaptureTest {
  private static final String UNAVAILABLE = "__debezium_unavailable_value";
  private static final String ORDERS = "orders: format: json, columns: {id: INT, user: INT}";
  private static final String FROM = " FROM orders o LEFT JOIN users u ON u.id = o.user";

  /** The topic of a table of users, with an id, a name and a note. */
  private static final class Users {
    final RawJob job;
    final Written avro;

    Users(String format, String settings, String query, String orders) {
      boolean json = format.equals("json");
      String columns = json ? ", columns: {id: INT, name: TEXT, note: TEXT}" : "";
      job =
          new RawJob(
              query,
              "format: json",
              orders,
              "users: format: debezium-%s, %s%s".formatted(format, settings, columns));
      String row = Written.record("Value", "id 'int'", "name 'string'", "note 'string'");
      avro =
          json
              ? null
              : job.values(
                  "users", "before ['null'," + row + "]", "after ['null','Value']", "op 'string'");
    }

    void upsert(String op, String name, String note) {
      change(op, null, "{'id':1,'name':'%s','note':'%s'}".formatted(name, note));
    }

    void change(String op, String before, String after) {
      String value =
          "{'before':%s,'after':%s,'op':'%s'}".formatted(image(before), image(after), op);
      job.write(
          "users",
          op.equals("t") ? null : json("{'id':1}"),
          avro == null ? json(value) : avro.framed(value));
    }

    void tombstone() {
      job.write("users", json("{'id':1}"), null);
    }

    private String image(String row) {
      return avro == null || row == null ? row : "{'Value':" + row + "}";
    }

    /** An order, once the changes so far are visible. */
    List<String> order() {
      assertThat(job.newRows()).isEmpty();
      job.write("orders", null, json("{'user':1}"));
      return job.newRows();
    }
  }

  @ParameterizedTest
  @CsvSource({"avro, BROADCAST", "avro, SHUFFLE_HASH", "json, BROADCAST", "json, SHUFFLE_HASH"})
  void c4_aSnapshotAnUpdateWithNoBeforeADeleteAndATombstone(String format, String strategy) {
    Users users =
        new Users(format, "key: [id]", "SELECT /*+ " + strategy + "(u) */ u.name" + FROM, ORDERS);
    users.upsert("r", "Ann", "");
    assertThat(users.order()).containsExactly("{'name':'Ann'}");
    users.upsert("u", "Anna", "");
    assertThat(users.order()).containsExactly("{'name':'Anna'}");
    users.change("d", "{'id':1,'name':'','note':''}", null);
    assertThat(users.order()).containsExactly("{'name':null}");
    users.tombstone();
    assertThat(users.order()).containsExactly("{'name':null}");
    assertThat(users.job.deadLetters()).isEmpty();
    assertThat(users.job.accounting("users").applied()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "json"})
  void anUnavailableValueIsTheStoredOneInFiltersAndExpressionsToo(String format) {
    Users users =
        new Users(
            format,
            "key: [id]",
            "SELECT u.name, u.loud FROM orders o LEFT JOIN (SELECT id, name, UPPER(note) AS loud FROM users"
                + " WHERE name <> 'hidden' AND note LIKE 'long%') u ON u.id = o.user",
            ORDERS);
    users.upsert("c", "hidden", "long note");
    assertThat(users.order()).containsExactly("{'name':null,'loud':null}");
    users.upsert("u", "Ann", UNAVAILABLE);
    users.upsert("u", "Anna", UNAVAILABLE);
    assertThat(users.order()).containsExactly("{'name':'Anna','loud':'LONG NOTE'}");

    users.tombstone();
    users.upsert("u", "Bo", UNAVAILABLE);
    assertThat(users.order()).containsExactly("{'name':null,'loud':null}");
    assertThat(users.job.deadLetters())
        .singleElement()
        .asString()
        .contains("no earlier version of its row");
  }

  @Test
  void anUnavailableValueIsKeptInAJoinOfTables() {
    Users users =
        new Users(
            "json", "key: [id]", "SELECT o.id, u.name, u.note" + FROM, ORDERS + ", key: [id]");
    users.upsert("c", "Ann", "long");
    users.job.write("orders", json("9"), json("{'id':9,'user':1}"));
    assertThat(users.job.newRows()).last().isEqualTo("{'id':9,'name':'Ann','note':'long'}");
    users.upsert("u", "Anna", UNAVAILABLE);
    assertThat(users.job.newRows()).containsExactly("{'id':9,'name':'Anna','note':'long'}");
    users.upsert("u", "Anna", UNAVAILABLE);
    assertThat(users.job.newRows()).isEmpty();
    users.change("d", null, null);
    assertThat(users.job.newRows()).containsExactly("{'id':9,'name':null,'note':null}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "json"})
  void aStreamHasItsOpsAndTheRestIsFiltered(String format) {
    Users users = new Users(format, "ops: [c, d]", "SELECT u._op, u.* FROM users u", ORDERS);

    users.upsert("c", "Ann", "n");
    users.upsert("u", "Anna", UNAVAILABLE);
    users.change("d", "{'id':1,'name':'Anna','note':'n'}", null);
    users.tombstone();
    users.change("t", null, null);
    assertThat(users.job.newRows())
        .containsExactly(
            "{'_op':'c','id':1,'name':'Ann','note':'n'}",
            "{'_op':'d','id':1,'name':'Anna','note':'n'}");
    assertThat(users.job.accounting("users"))
        .extracting(rows -> List.of(rows.read(), rows.matched(), rows.filtered(), rows.waiting()))
        .isEqualTo(List.of(5L, 2L, 3L, 0L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "json"})
  void aTableKeyedOnAnotherColumnFollowsADeleteAndStopsAtItsTombstone(String format) {
    Users users = new Users(format, "key: [name]", "SELECT u.note" + FROM, ORDERS);
    users.upsert("c", "Ann", "n");
    assertThat(users.order()).containsExactly("{'note':'n'}");
    users.change("d", "{'id':1,'name':'Ann','note':'n'}", null);
    assertThat(users.order()).containsExactly("{'note':null}");

    // Compaction may have left it as the only trace of a delete, so it cannot be passed over.
    users.tombstone();

    assertThatThrownBy(users.job::newRows)
        .isInstanceOf(RunException.class)
        .hasMessageContainingAll("offset 2", "must be the columns that its record keys hold");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "json"})
  void aTruncateStopsTheJob(String format) {
    Users users = new Users(format, "key: [id]", "SELECT u.name" + FROM, ORDERS);
    users.upsert("r", "Ann", "");
    users.change("t", null, null);
    assertThatThrownBy(users.job::newRows)
        .isInstanceOf(RunException.class)
        .hasMessageContainingAll("offset 1", "it truncates the whole table", "dovetail reset");
  }
}
