package io.dovetail.app;

import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code dovetail} command. */
@Command(
    name = "dovetail",
    description = "Runs SQL joins over Kafka topics, exactly once.",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {
      "0:Done",
      "1:Failed while running",
      "2:The job or the call is wrong",
      "3:A bounded run finished with dead letters"
    })
public final class Main {

  private boolean verbose;

  private Main() {}

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Log what Dovetail and Kafka do, to standard error.")
  void verbose(boolean on) {
    verbose = on;
    if (on) {
      Logs.showAll();
    }
  }

  public static void main(String[] args) {
    // Before any other thread can log, which would draw a warning from SLF4J.
    var unused = LoggerFactory.getILoggerFactory();
    Stop stop = new Stop();
    Signals.onTermination(stop::request);
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = Logs.notices(new PrintWriter(System.err, true, StandardCharsets.UTF_8));
    Call call =
        new Call(
            System.getenv(),
            out,
            err,
            userAt(System.console()),
            Boolean.getBoolean("dovetail.terminal"),
            stop,
            new FileOutputStream(FileDescriptor.out));
    System.exit(execute(args, call));
  }

  private static Call.@Nullable User userAt(@Nullable Console console) {
    return console == null ? null : question -> console.readLine("%s", question);
  }

  /**
   * Runs a command in this process, with no terminal, and returns its exit status. Interrupting the
   * calling thread stops a job.
   */
  public static int execute(
      String[] args, Map<String, String> env, PrintWriter out, PrintWriter err) {
    return execute(args, new Call(env, out, err, null, false, new Stop()));
  }

  static int execute(String[] args, Call call) {
    Main main = new Main();
    CommandLine commands =
        new CommandLine(main)
            .addSubcommand(new RunCommand(call))
            .addSubcommand(new ExplainCommand(call))
            .addSubcommand(new TuneCommand(call))
            .addSubcommand(new WhyCommand(call))
            .addSubcommand(new ResetCommand(call))
            .addSubcommand(new CompletionCommand());
    String version =
        "dovetail " + ResourceBundle.getBundle("io.dovetail.app.build").getString("version");
    commands.getCommandSpec().version(version);
    commands
        .getSubcommands()
        .values()
        .forEach(command -> command.getCommandSpec().version(version));
    try {
      return commands
          .setOut(call.out())
          .setErr(call.err())
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((e, given) -> misused(e, given, call.err()))
          .setExecutionExceptionHandler(
              (e, command, parsed) -> main.failed(e, Logs.errors(call.err())))
          .execute(args);
    } finally {
      call.out().flush();
      call.err().flush();
    }
  }

  private static int misused(ParameterException e, String[] args, PrintWriter err) {
    if (args.length == 0) {
      e.getCommandLine().usage(err);
    } else {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      err.println(command + ": " + e.getMessage() + "\n  See " + command + " --help.");
    }
    return ExitStatus.WRONG_CALL;
  }

  private int failed(Exception e, PrintWriter err) {
    if (e instanceof JobException || e instanceof RunException) {
      err.println(e.getMessage());
    } else if (verbose) {
      e.printStackTrace(err);
    } else {
      err.println(
          "dovetail: failed unexpectedly: " + e + "\n  Run it again with --verbose to see where.");
    }
    return e instanceof JobException ? ExitStatus.WRONG_CALL : ExitStatus.FAILED;
  }
}
