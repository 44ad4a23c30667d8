package dev.wayfield.cli;

import dev.wayfield.cli.load.BenchCommand;
import dev.wayfield.cli.load.DemoCommand;
import dev.wayfield.cli.load.SimulateCommand;
import dev.wayfield.cli.maps.MapCommand;
import dev.wayfield.cli.replay.ExplainCommand;
import dev.wayfield.cli.replay.RecordCommand;
import dev.wayfield.cli.replay.ReplayCommand;
import dev.wayfield.cli.routes.CompareCommand;
import dev.wayfield.cli.routes.FleetCommand;
import dev.wayfield.cli.routes.MatrixCommand;
import dev.wayfield.cli.routes.PlanCommand;
import dev.wayfield.cli.routes.ReachCommand;
import dev.wayfield.cli.routes.RouteCommand;
import dev.wayfield.cli.routes.ScenCommand;
import dev.wayfield.cli.service.DevCommand;
import dev.wayfield.cli.service.DoctorCommand;
import dev.wayfield.cli.service.ServeCommand;
import dev.wayfield.cli.service.TopicsCommand;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.Console;
import dev.wayfield.cli.support.ExceptionHandler;
import dev.wayfield.cli.topics.DeadLettersCommand;
import dev.wayfield.cli.topics.SendCommand;
import dev.wayfield.cli.topics.TailCommand;
import dev.wayfield.cli.vehicles.Vda5050Command;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code wayfield} command. */
@Command(
    name = "wayfield",
    description = "A route planner that lives on Kafka.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:done",
      "1:no route, or a check failed",
      "2:bad usage or input",
      "3:cluster or registry out of reach"
    })
public final class Main implements AbstractCommand.Root {
  /** In the order in which the help lists them. */
  private static final Class<?>[] COMMANDS = {
    // On a cluster.
    DemoCommand.class,
    DevCommand.class,
    ServeCommand.class,
    TopicsCommand.class,
    DoctorCommand.class,
    MapCommand.class,
    SendCommand.class,
    TailCommand.class,
    DeadLettersCommand.class,
    SimulateCommand.class,
    BenchCommand.class,
    Vda5050Command.class,

    // With no cluster.
    PlanCommand.class,
    RouteCommand.class,
    MatrixCommand.class,
    ReachCommand.class,
    ScenCommand.class,
    CompareCommand.class,
    FleetCommand.class,

    // Recordings.
    RecordCommand.class,
    ReplayCommand.class,
    ExplainCommand.class,
  };

  private static final String[] HELP = {"--help"};

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Show logs, and the stack trace of an error.")
  private boolean verbose;

  private final Console console;

  private Main(Console console) {
    this.console = console;
  }

  public static void main(String[] args) {
    // Kafka Streams formats a log line for each record, even if it is not logged. That takes twice
    // as long in any other locale.
    Locale.setDefault(Locale.Category.FORMAT, Locale.US);
    Logging.configure(commandsFor(args), List.of(args));
    System.exit(run(Console.system(), args));
  }

  /** Runs one command line to its end, and gives its exit status. */
  static int run(Console console, String... args) {
    var main = new Main(console);
    var line = new CommandLine(main);
    commandsFor(args).forEach(line::addSubcommand);
    line.setOut(console.out())
        .setErr(console.err())
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(console.outIsTerminal() ? Ansi.AUTO : Ansi.OFF))
        .setCaseInsensitiveEnumValuesAllowed(true)
        // An agent or a node may well be called "@home".
        .setExpandAtFiles(false);
    try {
      try {
        return new CommandLine.RunLast().execute(line.parseArgs(args.length == 0 ? HELP : args));
      } finally {
        console.out().flush();
      }
    } catch (RuntimeException | VirtualMachineError fault) {
      return ExceptionHandler.report(fault, console.err(), main.verbose);
    }
  }

  @Override
  public Console console() {
    return console;
  }

  /** Setting up a command loads the libraries that it names, so only the one in use is set up. */
  private static List<Class<?>> commandsFor(String[] args) {
    String name = Arrays.stream(args).filter(arg -> !arg.startsWith("-")).findFirst().orElse("");
    for (Class<?> command : COMMANDS) {
      if (command.getAnnotation(Command.class).name().equals(name)) {
        return List.of(command);
      }
    }
    return List.of(COMMANDS);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String packaged = Main.class.getPackage().getImplementationVersion();
      return new String[] {"Wayfield " + Objects.requireNonNullElse(packaged, "(not packaged)")};
    }
  }
}
