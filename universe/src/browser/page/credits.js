// The credits are packed like the program, since the licences are a tenth of a page as plain text.

element("#credits", HTMLDialogElement).addEventListener("toggle", async () => {
  const bytes = await unpack(element("#packed-credits", HTMLScriptElement).text);
  element("#credits pre", HTMLPreElement).textContent = new TextDecoder().decode(bytes);
});
