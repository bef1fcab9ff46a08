// A button for each text. Only a voice on the device reads it, since any other sends it to a server.
function render({ data, parentElement }) {
  window.speechSynthesis?.getVoices(); // the first call starts to load them
  const note = document.createElement("span");
  note.role = "status";
  const buttons = data.texts.map(([label, text]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.onclick = () => speak(text, (problem) => (note.textContent = data[problem] ?? ""));
    return button;
  });
  parentElement.querySelector("p").replaceChildren(...buttons, note);
}

function speak(text, tell) {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(isLocalMandarin);
  const voice = voices.find(({ lang }) => /CN/i.test(lang)) ?? voices[0];
  tell(voice ? null : "missing");
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  utterance.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || tell("failed");
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

// The voices of Hong Kong and Macau speak Cantonese.
function isLocalMandarin({ localService, lang }) {
  return localService && /^(zh|cmn)([-_]|$)/i.test(lang) && !/HK|MO|yue/i.test(lang);
}
