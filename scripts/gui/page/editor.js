// Setting a position up. The engine says whether it can be played.
import { change, game, start } from "./game.js";
import { Position } from "./position.js";
import { attempt, backToGame, draw, enter } from "./stage.js";

export function editPosition() {
  const { position } = game;
  const { size, k, first } = position.fields;
  const marks = [...position.marks];
  let turn = position.isOver ? first : position.turn;
  const restricted = position.rule === "renju" ? `first=${first}` : "";
  let tool = "x";
  const rows = () => marks.join("").replace(new RegExp(`.{${position.width}}(?!$)`, "g"), "$&/");

  const finish = () =>
    attempt(
      () => change(() => start(`${position.emptyKeys} ${restricted} board=${rows()} turn=${turn}`)),
      "That position cannot be played",
    );

  /** @param {() => unknown} act */
  const drawing = (act) => () => {
    act();
    draw();
  };

  enter({
    name: "editor",
    view: () => ({
      position: new Position({ size, k, board: rows(), turn, result: "none" }),
      status: "Choose what to put down. A second tap takes it away.",
      actions: [
        ...["x", "o"].map((side) => ({
          label: `Put ${position.sideName(side)}`,
          isOn: tool === side,
          act: drawing(() => (tool = side)),
        })),
        ...["x", "o"].map((side) => ({
          label: `${position.sideName(side)} to move`,
          isOn: turn === side,
          act: drawing(() => (turn = side)),
        })),
        { label: "Clear", act: drawing(() => marks.fill(".")) },
        { label: "Cancel", act: backToGame },
        { label: "Done", act: finish, isMain: true },
      ],
    }),
    onCell(cell) {
      const index = Number(cell) - 1;
      marks[index] = marks[index] === tool ? "." : tool;
      draw();
    },
  });
}
