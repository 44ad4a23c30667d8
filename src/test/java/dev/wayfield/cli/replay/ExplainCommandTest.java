package dev.wayfield.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  private static final String TWO_DOORS =
      """
      {"type":"map-change","map":"m","time":1800000000000,"define":{"grid":{"rows":["......",".@@@@.","......","@.@@@@"]}}}
      {"type":"position","agent":"r1","map":"m","at":{"x":0,"y":0}}
      {"type":"request","agent":"r1","map":"m","id":"q1","to":{"x":5,"y":0},"follow":true,"algorithm":"table"}
      {"type":"position","agent":"r1","map":"m","at":{"x":1,"y":0},"time":1800000001000}
      {"type":"map-change","map":"m","id":"c1","edits":[{"op":"BLOCK","name":"cupboard","area":{"places":[{"x":1,"y":3}]}}]}
      {"type":"map-change","map":"m","id":"c2","time":1800000002000,"edits":[{"op":"BLOCK","name":"spill","ttlMs":5000,"area":{"places":[{"x":3,"y":0}]}}]}
      {"type":"map-change","map":"m","id":"c3","time":1800000003000,"edits":[{"op":"BLOCK","area":{"box":{"x0":3,"y0":2,"x1":4,"y1":2}}}]}
      {"type":"position","agent":"r1","map":"m","at":{"x":0,"y":2},"time":1800000008000}
      {"type":"request","agent":"r1","map":"m","id":"q2","to":{"x":0,"y":0},"follow":true,"algorithm":"astar","time":1800000009000}
      """;

  @TempDir Path folder;

  @Test
  void tellsEachRouteWithItsCauseAndCosts() throws IOException {
    assertThat(explain(TWO_DOORS))
        .containsSubsequence(
            "'r1' asks for a trip to (5,0) on 'm' (request 'q1'; algorithm table)",
            "Route from (0,0): cost 5, from a table",
            "keeps to its route for 1 position, up to (1,0), with cost 4 left",
            "Map change 'c2' (version 3) closes (3,0) as 'spill' for 5 s",
            "New route from (1,0): cost 10, from a table. Before: cost 4.",
            "(1,0) > (0,0) > (0,2) > (5,2) > (5,0)",
            "UNREACHABLE",
            "Map change 'expiry:spill' (version 5) lifts 'spill' from (3,0)",
            "cost 4, from a table. Before: UNREACHABLE.",
            "It moves from (1,0) to (0,2), off its route",
            "CANCELLED: a newer trip replaced this one",
            "cost 2, by search");
  }

  @Test
  void namesTheTurnCostAndTheToleranceOfARequest() throws IOException {
    assertThat(
            explain(TWO_DOORS.replace("\"astar\"", "\"astar\",\"turnCost\":2,\"tolerance\":0.5")))
        .contains("(request 'q2'; algorithm astar; turnCost 2; tolerance 0.5)");
  }

  @Test
  void namesTheClosuresThatCutTheAgentOffAndNoOthers() throws IOException {
    assertThat(explain(TWO_DOORS))
        .contains(
            "- 'spill' over (3,0), from map change 'c2' (version 3)\n",
            "- the wall on the box from (3,2) to (4,2), from map change 'c3' (version 4)\n")
        .doesNotContain("cupboard");
  }

  @Test
  void blamesALostLinkOrAOneWayAreaOfTheAgentsProfile() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"floors":[{"name":"G","grid":{"rows":["..."]}},{"name":"U","grid":{"rows":["..."]}}]},"profiles":[{"name":"cart"},{"name":"dog"}]}
            {"type":"map-change","map":"m","edits":[{"op":"LINK","name":"elevator","from":{"x":2,"y":0,"floor":"G"},"to":{"x":2,"y":0,"floor":"U"},"cost":9},{"op":"LINK","name":"stairs","from":{"x":0,"y":0,"floor":"G"},"to":{"x":0,"y":0,"floor":"U"},"only":["dog"]}]}
            {"type":"request","agent":"r1","map":"m","profile":"cart","from":{"x":0,"y":0,"floor":"G"},"to":{"x":0,"y":0,"floor":"U"},"follow":true}
            {"type":"map-change","map":"m","id":"fault","edits":[{"op":"LIFT","name":"elevator"},{"op":"LIFT","name":"stairs"}]}
            {"type":"map-change","map":"m","id":"rule","edits":[{"op":"ONE_WAY","name":"west","heading":180,"area":{"places":[{"x":1,"y":0,"floor":"G"}]},"only":["cart"]}]}
            {"type":"request","agent":"r1","map":"m","profile":"cart","from":{"x":0,"y":0,"floor":"G"},"to":{"x":2,"y":0,"floor":"G"}}
            """);
    assertThat(story)
        .containsSubsequence(
            "cost 13",
            " by 'elevator'",
            "It is cut off by:",
            "- the loss of the link 'elevator'",
            "to map change 'fault'",
            "It is cut off by:",
            "- the one-way area 'west'",
            "from map change 'rule'")
        .doesNotContain("loss of the link 'stairs'");
  }

  @Test
  void blamesOnAMeshWhatBarsAWideAgentsLine() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"walkable":{"outline":[{"x":0,"y":0},{"x":20,"y":0},{"x":20,"y":4},{"x":0,"y":4}],"holes":[]}}}
            {"type":"map-change","map":"m","edits":[{"op":"BLOCK","area":{"box":{"x0":9,"y0":0,"x1":10,"y1":4}}},{"op":"LINK","name":"portal","from":{"x":5,"y":2},"to":{"x":15,"y":2},"cost":1},{"op":"BLOCK","name":"crate","area":{"box":{"x0":17,"y0":3,"x1":18,"y1":4}}}]}
            {"type":"request","agent":"r1","map":"m","from":{"x":1,"y":2},"to":{"x":19,"y":2},"radius":0.5,"follow":true}
            {"type":"map-change","map":"m","edits":[{"op":"ONE_WAY","name":"belt","area":{"box":{"x0":2,"y0":0,"x1":4,"y1":4}},"heading":180}]}
            {"type":"map-change","map":"m","edits":[{"op":"LIFT","name":"belt"}]}
            {"type":"map-change","map":"m","edits":[{"op":"BLOCK","name":"post","area":{"box":{"x0":15.2,"y0":2,"x1":15.4,"y1":2.2}}}]}
            {"type":"map-change","map":"m","edits":[{"op":"LIFT","name":"post"},{"op":"LIFT","name":"portal"}]}
            {"type":"request","agent":"r1","map":"m","from":{"x":1,"y":2},"to":{"x":18,"y":2},"radius":0.5}
            """);
    assertThat(story)
        .containsSubsequence(
            " by 'portal'",
            "- the one-way area 'belt'",
            "- 'post' over",
            "- the loss of the link 'portal'")
        .doesNotContain("- 'crate'");
  }

  @Test
  void closuresInARowOnAGraphAreNamedTogether() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"graph":{"nodes":[{"id":"a"},{"id":"b"},{"id":"c"},{"id":"d"},{"id":"island"}],"edges":[{"from":"a","to":"b","cost":1},{"from":"b","to":"c","cost":1},{"from":"c","to":"d","cost":1}]}}}
            {"type":"map-change","map":"m","id":"works","edits":[{"op":"BLOCK","name":"crane","area":{"places":[{"node":"b"}]}},{"op":"BLOCK","name":"gate","area":{"edges":[{"from":"c","to":"d"}]}}]}
            {"type":"request","agent":"r1","map":"m","from":{"node":"a"},"to":{"node":"d"}}
            {"type":"request","agent":"r1","map":"m","from":{"node":"a"},"to":{"node":"island"}}
            """);
    assertThat(story)
        .containsSubsequence(
            "- 'crane' over b",
            "; and 'gate' over the edge c > d",
            "to island",
            "No closure is to blame");
  }

  @Test
  void saysHowPositionsWereMatchedAndWhatElseWasNear() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"graph":{"nodes":[{"id":"a","x":0,"y":0},{"id":"b","x":100,"y":0},{"id":"c","x":100,"y":4},{"id":"d","x":0,"y":4}],"edges":[{"from":"a","to":"b","oneWay":true},{"from":"b","to":"c"},{"from":"c","to":"d"}]}}}
            {"type":"request","agent":"r1","map":"m","from":{"x":10,"y":-2},"to":{"x":90,"y":-1},"follow":true,"tolerance":5}
            {"type":"position","agent":"r1","map":"m","at":{"x":20,"y":0}}
            {"type":"position","agent":"r1","map":"m","at":{"x":30,"y":1}}
            {"type":"position","agent":"r1","map":"m","at":{"x":50,"y":3}}
            {"type":"map-change","map":"m","edits":[{"op":"BLOCK","name":"dig","area":{"edges":[{"from":"a","to":"b"}]}}]}
            """);

    assertThat(story)
        .containsSubsequence(
            "Its position (10,-2) was matched to (10,0) on the edge a > b, 2 off.\n",
            "Its goal (90,-1) was matched to (90,0) on the edge a > b, 1 off.\n",
            "keeps to its route for 3 positions",
            "2 positions had to be matched. The furthest off: (50,3) was matched to (50,0)",
            "3 off. As near or nearer: the edge between c and d, 1 off.",
            "BLOCKED_GOAL",
            "- 'dig' over the edge a > b");
    assertThat(explain(TWO_DOORS)).doesNotContain("matched");
  }

  @Test
  void aPalletThatNarrowsAGapIsBlamedOnlyForALargeAgent() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"grid":{"rows":[".........",".........","........."]}}}
            {"type":"map-change","map":"m","edits":[{"op":"BLOCK","name":"pallet","area":{"places":[{"x":4,"y":0}]}}]}
            {"type":"request","agent":"r1","map":"m","from":{"x":1,"y":1},"to":{"x":7,"y":1},"radius":1}
            """);
    assertThat(story).containsSubsequence("radius 1", "UNREACHABLE", "- 'pallet' over (4,0)");
  }

  @Test
  void atATimeItTellsOfTheRequestThenInForce() throws IOException {
    Path file = Recordings.record(TWO_DOORS, folder.resolve("run.avro"));
    assertThat(Cli.run("explain", file, "--agent", "r1", "--at", "2027-01-15T08:00:02Z").out())
        .contains("'q1'", "'spill'", "its last answer to 'q1' is cost 10")
        .doesNotContain("UNREACHABLE");
    assertThat(Cli.run("explain", file, "--agent", "r1", "--at", 1800000010000L).out())
        .contains("'q2'")
        .doesNotContain("'spill'");
    assertThat(Cli.run("explain", file, "--agent", "r9").status()).isEqualTo(2);
  }

  @Test
  void aTripFromBeforeTheCheckpointIsKnown() throws IOException {
    var steps = Recordings.stepsOf(Recordings.parse(TWO_DOORS));
    Path file = Recordings.write(steps, 5, Planner.REVISION, folder.resolve("run.avro"));
    assertThat(Cli.run("explain", file, "--agent", "r1").out())
        .containsSubsequence("Before the recording starts", "to (5,0)", "UNREACHABLE", "'spill'");
  }

  private String explain(String events) throws IOException {
    var result =
        Cli.run("explain", Recordings.record(events, folder.resolve("run.avro")), "--agent", "r1");
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  @Test
  void blamesOnlyWhatAppliesToTheAgentsProfile() throws IOException {
    String story =
        explain(
            """
            {"type":"map-change","map":"m","define":{"grid":{"rows":[".......@...",".......@...","..........."]}},"profiles":[{"name":"picker"},{"name":"forklift"}]}
            {"type":"map-change","map":"m","edits":[{"op":"BLOCK","name":"office","only":["forklift"],"area":{"box":{"x0":3,"y0":0,"x1":3,"y1":2}}},{"op":"BLOCK","name":"bay","except":["forklift"],"area":{"box":{"x0":4,"y0":0,"x1":4,"y1":2}}}]}
            {"type":"request","agent":"r1","map":"m","from":{"x":1,"y":1},"to":{"x":9,"y":1},"profile":"forklift","follow":true}
            {"type":"map-change","map":"m","profiles":[{"name":"forklift","radius":0.7}],"edits":[{"op":"LIFT","name":"office"}]}
            {"type":"request","agent":"r1","map":"m","from":{"x":1,"y":1},"to":{"x":9,"y":1},"profile":"forklift"}
            """);

    assertThat(story)
        .containsSubsequence(
            "(profile 'forklift')",
            "- 'office' over the box from (3,0) to (3,2) (only for 'forklift'), from",
            "the map itself has no way there for the profile 'forklift' at a radius of 0.7.")
        .doesNotContain("'bay'");
  }
}
