name: "Sample: endless loop"
country: Japan
