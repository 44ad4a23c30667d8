package dev.wayfield.faults;

import java.io.OutputStream;
import java.io.PrintStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;

/** One broker and controller of a cluster. Its argument is a file of Kafka's settings. */
public final class KafkaNode {
  static final String READY = "The broker is ready";

  private static final String CLUSTER_ID = "d2F5ZmllbGQtZmF1bHRzLg";

  private KafkaNode() {}

  public static void main(String[] args) throws Exception {
    ChildMain.endWithParent();
    var config = new KafkaConfig(Utils.loadProps(args[0]), false);
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(config.nodeId())
        .setClusterId(CLUSTER_ID)
        .setControllerListenerName("CONTROLLER")
        .addDirectory(config.metadataLogDir())
        .setMetadataLogDirectory(config.metadataLogDir())
        .setIgnoreFormatted(true)
        .run();
    var server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.shutdown();
                  // Otherwise the status would be that of the signal.
                  Runtime.getRuntime().halt(0);
                }));
    System.out.println(READY);
    server.awaitShutdown();
  }
}
