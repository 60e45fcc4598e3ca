about: "A trade moves the stray into the pack without clearing its hunger, so once a hungry animal has been traded to the trail, it and a second hungry one can be traded back and forth for ever and feeding never ends."
kind: endless phase
lines: [[62, 63]]
