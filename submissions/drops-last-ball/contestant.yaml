name: "Sample: drops last ball"
country: Japan
