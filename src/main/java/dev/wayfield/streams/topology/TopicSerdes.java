package dev.wayfield.streams.topology;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.InternalSerde;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.kafka.registry.RegistryRetry;
import java.util.ArrayList;
import java.util.List;

/** Every topic that the topology reads or writes. */
public final class TopicSerdes {

  public final RegistryRetry registryRetry = new RegistryRetry();
  final TopicSerde<MapChange> mapChanges;
  final TopicSerde<AgentPosition> positions;
  final TopicSerde<RouteRequest> requests;
  final TopicSerde<Query> queries;
  final TopicSerde<NextStep> nextSteps;
  final TopicSerde<FullPath> fullPaths;
  final TopicSerde<QueryAnswer> queryAnswers;
  final TopicSerde<MapStatus> mapStatus;
  final TopicSerde<DeadLetter> deadLetters;
  public final TopicSerde<JournalEntry> journal;
  final TopicSerde<Relayed> relay;
  final TopicSerde<CheckpointPiece> checkpoints;
  final String mapSnapshotsTopic;

  private final List<TopicSerde<?>> all = new ArrayList<>();

  public TopicSerdes(Cluster cluster) {
    Topics topics = cluster.topics();
    mapSnapshotsTopic = InternalNames.mapSnapshots(cluster);
    mapChanges = open(cluster, topics.mapChanges(), MapChange.class);
    positions = open(cluster, topics.agentPositions(), AgentPosition.class);
    requests = open(cluster, topics.routeRequests(), RouteRequest.class);
    queries = open(cluster, topics.queries(), Query.class);
    nextSteps = open(cluster, topics.nextSteps(), NextStep.class);
    fullPaths = open(cluster, topics.fullPaths(), FullPath.class);
    queryAnswers = open(cluster, topics.queryAnswers(), QueryAnswer.class);
    mapStatus = open(cluster, topics.mapStatus(), MapStatus.class);
    deadLetters = open(cluster, topics.deadLetters(), DeadLetter.class);
    journal =
        internal(cluster, InternalNames.journal(cluster), new JournalEntry(), JournalEntry.class);
    relay = internal(cluster, InternalNames.relay(cluster), new Relayed(), Relayed.class);
    checkpoints =
        internal(
            cluster,
            InternalNames.checkpoints(cluster),
            new CheckpointPiece(),
            CheckpointPiece.class);
  }

  /** After this, the service needs the registry only for schemas that it has not met. */
  public void registerSchemas() {
    all.forEach(TopicSerde::registerSchema);
  }

  private <T extends EventRecord> TopicSerde<T> internal(
      Cluster cluster, String topic, T prototype, Class<T> type) {
    return new TopicSerde<>(
        topic, new InternalSerde<>(prototype, cluster.serde(type)), registryRetry);
  }

  private <T extends EventRecord> TopicSerde<T> open(Cluster cluster, String topic, Class<T> type) {
    var serde = new TopicSerde<>(topic, cluster.serde(type), registryRetry);
    all.add(serde);
    return serde;
  }
}
