import { $, setText } from "../dom.js";

/**
 * Asks before something that is hard to take back. The focus starts on Cancel, so a stray Enter
 * does no harm.
 *
 * @param {{title: string, text: string, action: string}} question `action` labels the button.
 * @returns {Promise<boolean>} False too if another question is open.
 */
export async function confirmAction({ title, text, action }) {
  const dialog = $("#confirm", HTMLDialogElement);
  if (dialog.open) return false;
  setText($("#confirm-title"), title);
  setText($("#confirm-text"), text);
  setText($("#confirm-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue === "yes";
}
