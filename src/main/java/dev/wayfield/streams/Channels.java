package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.client.internal.InternalNames;
import dev.wayfield.client.internal.InternalSerde;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.registry.RegistryRetry;
import java.util.ArrayList;
import java.util.List;

/** Every topic that the topology reads or writes. */
final class Channels {

  final RegistryRetry registryRetry = new RegistryRetry();
  final Channel<MapChange> mapChanges;
  final Channel<AgentPosition> positions;
  final Channel<RouteRequest> requests;
  final Channel<NextStep> nextSteps;
  final Channel<FullPath> fullPaths;
  final Channel<MapStatus> mapStatus;
  final Channel<DeadLetter> deadLetters;
  final Channel<JournalEntry> journal;
  final Channel<Relayed> relay;
  final Channel<CheckpointPiece> checkpoints;
  final String mapSnapshotsTopic;

  private final List<Channel<?>> all = new ArrayList<>();

  Channels(Cluster cluster) {
    Topics topics = cluster.topics();
    mapSnapshotsTopic = InternalNames.mapSnapshots(cluster);
    mapChanges = open(cluster, topics.mapChanges(), MapChange.class);
    positions = open(cluster, topics.agentPositions(), AgentPosition.class);
    requests = open(cluster, topics.routeRequests(), RouteRequest.class);
    nextSteps = open(cluster, topics.nextSteps(), NextStep.class);
    fullPaths = open(cluster, topics.fullPaths(), FullPath.class);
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
  void registerSchemas() {
    all.forEach(Channel::registerSchema);
  }

  private <T extends EventRecord> Channel<T> internal(
      Cluster cluster, String topic, T prototype, Class<T> type) {
    return new Channel<>(topic, new InternalSerde<>(prototype, cluster.serde(type)), registryRetry);
  }

  private <T extends EventRecord> Channel<T> open(Cluster cluster, String topic, Class<T> type) {
    var channel = new Channel<>(topic, cluster.serde(type), registryRetry);
    all.add(channel);
    return channel;
  }
}
