package io.dovetail.app;

import io.dovetail.app.http.JobClient;
import io.dovetail.app.http.WhyAnswer;
import io.dovetail.app.report.WhyReport;
import io.dovetail.config.JobException;
import io.dovetail.topology.query.Question;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    mixinStandardHelpOptions = true,
    description =
        "Asks the running job what it holds for a join key, and why it has or has not matched.")
final class WhyCommand implements Callable<Integer> {
  private static final String PLACE = "dovetail why";

  private final Call call;

  @Parameters(index = "0", paramLabel = "JOB", description = "The job file.")
  Path file = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COLUMN=VALUE",
      description = "The columns of a join key, from either side. COLUMN alone is NULL.")
  List<String> columns = List.of();

  @Option(
      names = "--url",
      description = "The instance to ask, such as http://localhost:8080, where it cannot be found.")
  @Nullable URI url;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  WhyCommand(Call call) {
    this.call = call;
  }

  @Override
  public Integer call() {
    Question question = question();
    JobClient client = new JobClient(call.load(file));
    try {
      WhyAnswer answer = call.stop().interrupting(() -> ask(client, question));
      call.out().println(json ? WhyReport.json(answer) : WhyReport.text(answer));
      return ExitStatus.DONE;
    } catch (CancellationException stopped) {
      call.tell("Stopped.");
      return ExitStatus.FAILED;
    }
  }

  private WhyAnswer ask(JobClient client, Question question) {
    try {
      return client.why(url == null ? client.find() : base(url), question);
    } catch (InterruptedException e) {
      throw new CancellationException();
    }
  }

  private static String base(URI url) {
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?")) {
      throw new JobException(
          PLACE, "--url is not an HTTP address.", "Write one such as http://localhost:8080.");
    }
    return url.toString().replaceFirst("/$", "");
  }

  private Question question() {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String column : columns) {
      String[] parts = column.split("=", 2);
      if (values.containsKey(parts[0])) {
        throw new JobException(PLACE, parts[0] + " is given twice.", "Ask for one key at a time.");
      }
      values.put(parts[0], parts.length == 1 ? null : parts[1]);
    }
    return Question.of(values);
  }
}
