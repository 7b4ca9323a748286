import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import core.vgdl.VGDLRegistry;
import java.util.ArrayList;
import java.util.Scanner;
import java.util.stream.Stream;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;
import tracks.ArcadeMachine;

/** Lets engine.py play. It passes on only what any entrant may observe, and never uses the forward model. */
public class PipedPlayer extends AbstractPlayer {
    private static final Scanner INPUT = new Scanner(System.in, "UTF-8");

    public PipedPlayer(StateObservation state, ElapsedCpuTimer timer) {}

    /** Reads a seed and a level's path, a line each, for every game. */
    public static void main(String[] arguments) {
        while (INPUT.hasNextLine()) {
            int seed = Integer.parseInt(INPUT.nextLine());
            double[] result =
                ArcadeMachine.runOneGame(arguments[0], INPUT.nextLine(), false, "PipedPlayer", null, seed, 0);
            System.out.println("OVER " + (int) result[0] + " " + (int) result[2]);
        }
    }

    @Override
    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        StringBuilder scene = new StringBuilder("SCENE");
        scene.append(' ').append((int) state.getAvatarOrientation().y);
        scene.append(' ').append((int) state.getAvatarOrientation().x);
        scene.append(' ').append(state.getAvatarResources().values().stream().reduce(0, Integer::sum));
        describe(scene, "avatar", state.getAvatarPosition());
        Stream.of(
                state.getImmovablePositions(), state.getMovablePositions(), state.getNPCPositions(),
                state.getResourcesPositions(), state.getPortalsPositions())
            .filter(groups -> groups != null)
            .flatMap(Stream::of)
            .flatMap(ArrayList<Observation>::stream)
            .forEach(sprite -> describe(
                scene, VGDLRegistry.GetInstance().getRegisteredSpriteKey(sprite.itype), sprite.position));
        System.out.println(scene);
        return ACTIONS.valueOf("ACTION_" + INPUT.nextLine());
    }

    private static void describe(StringBuilder scene, String kind, tools.Vector2d pixel) {
        scene.append(' ').append(kind).append(' ').append((int) pixel.y).append(' ').append((int) pixel.x);
    }
}
