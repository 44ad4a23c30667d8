package dev.wayfield.routing.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeCostsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'grid':{'rows':['.....','.@@..','...@.','.@...']}",
        """
        'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':4,'y':0},{'id':'c','x':4,'y':3},
        {'id':'d','x':0,'y':3},{'id':'e','x':9,'y':9}],'edges':[{'from':'a','to':'b','speed':1},
        {'from':'b','to':'c'},{'from':'c','to':'d'},{'from':'d','to':'a'},{'from':'c','to':'e'}],
        'turns':[{'nodes':['c','d','a']}]}"""
      })
  void eachNodeShowsWhatARequestFromItIsTold(String definition) {
    List<EventRecord> out = new ArrayList<>();
    var run = new LocalRun(out::add);
    run.accept(
        JsonEvents.change(
            "'map':'m','profiles':[{'name':'p','speed':2,'turnCost':3}],'define':{%s}",
            definition));
    RouteRequest request =
        JsonEvents.request("'agent':'a','map':'m','to':{'x':0,'y':0},'profile':'p','fastest':true");
    LiveMap map = run.planner().map("m");
    AgentSpec agent = map.profiles().agent(request);
    Network network = map.network(map.layout().profile(agent));
    int goal = map.layout().locate(request.getTo());

    var costs = new NodeCosts(network, new int[] {goal}, agent, new TableBuilder());

    for (int node : IntStream.range(0, network.nodeCount()).filter(network::isOpen).toArray()) {
      out.clear();
      run.accept(
          RouteRequest.newBuilder(request)
              .setFrom(map.layout().place(node))
              .setAnswer(AnswerKind.NEXT_STEP)
              .build());
      assertThat(costs.from(node))
          .as("node %d", node)
          .isCloseTo(((NextStep) out.get(0)).getCost(), within(1e-4));
      int next = costs.next(node, new ArcBuffer());
      assertThat(next < 0 ? node == goal : costs.from(next) < costs.from(node))
          .as("the arrow at %d", node)
          .isTrue();
    }
  }
}
